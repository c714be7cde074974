"""The rules inside the app, with contents and a search."""

from dataclasses import dataclass
from functools import cache

from htpy import Node

from chancery.campaign.text import unaccented
from chancery.rules.games import GAMES
from chancery.screens.core.actions import by_name
from chancery.screens.core.app import App, Page
from chancery.screens.core.game import Section
from chancery.screens.core.links import fragment_for
from chancery.screens.core.wording import counted
from chancery.screens.pages import reference_tables, welcome
from chancery.screens.widgets.fields import sets, text_field
from chancery.screens.widgets.parts import aside, button, cached_html, group
from chancery.screens.widgets.tags import a, div, nav


@dataclass
class ReferencePage(Page):
    game: str = ""
    # The id of the one section to show, unless there are words to search for.
    topic: str = ""
    words: str = ""

    def arrive(self, app: App) -> None:
        playing = app.open_campaign.game if app.open_campaign else next(iter(GAMES))
        self.game = app.link.game() if "game" in app.link else playing
        topics = {part.id: part.id for part in reference_tables.sections_of(self.game)}
        self.topic = app.link.choice("topic", topics) or (
            self.topic if self.topic in topics else next(iter(topics))
        )
        if "topic" in app.link:
            self.words = ""

    def draw(self, app: App) -> Node:
        sections, words = reference_tables.sections_of(self.game), unaccented(self.words).split()
        found = _found(self.game, words) if words else sections
        shown = next((part for part in found if part.id == self.topic), found[0] if found else None)
        tabs = [
            a(
                href=fragment_for("reference", {"game": game.id}),
                aria_current=game.id == self.game and "page",
            )[game.name]
            for game in GAMES.values()
        ]
        topic = self.field(lambda page: page.topic)
        contents = [button(part.title, sets(topic, part.id), pressed=part is shown) for part in found]
        share = by_name("share.dialogs:share_reference", self.game)
        return [
            nav(".tabs", aria_label="Games")[tabs, a(href="reference.html")["All on one page"]],
            div(".reference.browsing", data_game=self.game)[
                div(".card.contents")[
                    text_field("Search the rules", self.field(lambda page: page.words), hint="A word or two"),
                    bool(words) and aside(f"Found in {counted(len(found), 'topic')}."),
                    group("Contents", "chips", contents),
                ],
                shown and topic_card(self.game, shown.id),
            ],
            aside(reference_tables.READINGS),
            not app.embedded and div(".row.centred")[button("Put a table in a wiki", share, picture="share")],
            welcome.credits(),
        ]


@cached_html
def topic_card(game: str, topic: str) -> Node:
    [part] = (part for part in reference_tables.sections_of(game) if part.id == topic)
    return reference_tables.part_of(game, part, "", level=2)


def _found(game: str, words: list[str]) -> list[Section]:
    """The sections that hold every word, those with one in their title first."""
    found = [part for part, text in _searchable(game) if all(word in text for word in words)]
    return sorted(found, key=lambda part: not any(word in unaccented(part.title) for word in words))


@cache
def _searchable(game: str) -> list[tuple[Section, str]]:
    return [
        (
            part,
            unaccented(
                " ".join([part.title, *part.text, *part.columns, *map(" ".join, part.rows), *part.readings])
            ),
        )
        for part in reference_tables.sections_of(game)
    ]
