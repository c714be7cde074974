"""The whole log, searched and filtered."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from itertools import groupby

from htpy import Node

from chancery.campaign.campaign import Progress
from chancery.campaign.party import GUEST, party
from chancery.campaign.text import unaccented
from chancery.rules.games import GAMES
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Page
from chancery.screens.core.wording import counted
from chancery.screens.history import exports, log
from chancery.screens.history.reading import Line, Reading, version_of
from chancery.screens.keeping import gap_in_words, gaps_warning
from chancery.screens.nights import endings
from chancery.screens.nights.words import heading_of
from chancery.screens.pages.backup import file_name
from chancery.screens.widgets.fields import options, sets, text_field
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside, button, link_button, working
from chancery.screens.widgets.tags import button_element, div, h2, h3, header, section

_PAGE = 12
_SEARCHING = "Searching"
_OUTCOMES = (("", "Any"), ("success", "Success"), ("failure", "Failure"), ("tie", "Tie"))
_GUEST = "-"

# Matching lines in batches, newest first, each with the share of the log that has been read.
Matches = Iterator[tuple[list[Line], float]]


@dataclass
class Filter:
    """What the log is narrowed to. `since` and `until` are dates."""

    words: str = ""
    who: str = ""
    outcome: str = ""
    since: str = ""
    until: str = ""

    def matches(self, reading: Reading) -> Matches:
        words, character = unaccented(self.words).split(), self.who.removeprefix(_GUEST)
        for batch, done in reading.batches():
            lines = batch.having(words)
            if self.who:
                lines = [line for line in lines if character in line.description.characters]
            if self.outcome:
                lines = [line for line in lines if line.description.outcome == self.outcome]
            if self.since or self.until:
                lines = [line for line in lines if self._spans(exports.date_and_time(line.entry.event.at)[0])]
            yield lines, done

    def _spans(self, date: str) -> bool:
        return self.since <= date <= (self.until or date)


class Search:
    """The matches so far. With no filter there is nothing to count, so it reads only what is shown."""

    def __init__(self, reading: Reading, wanted: Filter) -> None:
        self.reading, self.wanted = reading, copy(wanted)
        self.lines: list[Line] = []
        self._rest = self.wanted.matches(reading)
        self._is_done = False

    def needs_more(self, page: int) -> bool:
        return not self._is_done and (self.wanted != Filter() or len(self.lines) <= (page + 1) * _PAGE)

    def run(self, page: int) -> Progress:
        for lines, done in self._rest:
            self.lines += lines
            if not self.needs_more(page):
                return
            yield done
        self._is_done = True


@dataclass
class LogPage(Page):
    """The log a page at a time, counted from 0. On a phone its filters show only while `is_unfolded`."""

    needs_campaign = True

    wanted: Filter = field(default_factory=Filter)
    number: int = 0
    is_unfolded: bool = False
    has_dates: bool = False
    search: Search | None = field(default=None, init=False)

    def refresh(self, app: App) -> None:
        search, reading = self.search, self._reading(app)
        if app.jobs.blocking:
            return
        if search and search.wanted != self.wanted:
            self.number = 0
        if search is None or (search.wanted, search.reading) != (self.wanted, reading):
            search = self.search = Search(reading, self.wanted)
            app.jobs.start(_SEARCHING, search.run(self.number), blocks=False)
        elif search.needs_more(self.number) and not app.jobs.find(_SEARCHING):
            app.jobs.start(_SEARCHING, search.run(self.number), blocks=False)
        if not search.needs_more(self.number):
            self.number = max(0, min(self.number, (len(search.lines) - 1) // _PAGE))

    def draw(self, app: App) -> Node:
        lines, searching = self.search.lines if self.search else [], app.jobs.find(_SEARCHING)
        found, start = len(lines), self.number * _PAGE
        shown = lines[start : start + _PAGE]
        nights = [
            [h3(".caption")[heading_of(night)], log.lines(app, (line.entry for line in same_night))]
            for night, same_night in groupby(shown, lambda line: line.night)
        ]
        if self.wanted == Filter():
            heading, nothing = counted(app.campaign.rolls, "roll"), "Nothing yet."
        else:
            heading, nothing = counted(found, "match", "matches"), "Nothing matches."
            heading += " so far" if searching else ""
        return div(".pair.lopsided")[
            self._filters(app),
            section(".card.log")[
                header[h2(aria_live="off" if searching else "polite")[heading], log.undo_button(app)],
                nights,
                working(searching) if searching else not shown and aside(nothing),
                div(".row")[
                    self.number > 0 and button("Newer", on(self.turn, -1)),
                    found > start + _PAGE and button("Older", on(self.turn, 1)),
                ],
            ],
        ]

    def _filters(self, app: App) -> Node:
        members = [*party(app.state), *party(app.state, retired=True)]
        people = [
            ("", "Anyone"),
            *((member["character"], member["name"]) for member in members),
            (_GUEST, GUEST),
        ]
        outcomes = _OUTCOMES if GAMES[app.campaign.game].has_ties else _OUTCOMES[:-1]
        wanted = self.wanted
        in_use = sum(map(bool, (wanted.who, wanted.outcome, wanted.since or wanted.until)))
        unfold = button_element(
            ".quiet.unfold",
            data_do=sets(self.field(lambda page: page.is_unfolded), not self.is_unfolded),
            aria_expanded="true" if self.is_unfolded else "false",
        )[f"Filters ({in_use}) and exports" if in_use else "Filters and exports", icon("down")]
        return section(".card")[
            header(".filter-head")[h2["Log"], unfold],
            text_field("Search", self.field(lambda page: page.wanted.words), hint="A task, a name, a note"),
            div(".night-tools")[endings.buttons(app), link_button("Recap", "#/recap")],
            gaps_warning(app.campaign, "The log and its exports lack that history."),
            div(class_=["filters", {"folded": not self.is_unfolded}])[
                options("Character", self.field(lambda page: page.wanted.who), people),
                options("Outcome", self.field(lambda page: page.wanted.outcome), outcomes),
                self._dates(),
                div(".row")[
                    button("Markdown", on(self.export, "md"), picture="save", name="Export as Markdown"),
                    button("CSV", on(self.export, "csv"), picture="save", name="Export as CSV"),
                    link_button("Are my dice fair?", "#/dice", "button quiet"),
                    wanted != Filter() and button("Show everything", on(self.clear), "quiet"),
                ],
            ],
        ]

    def _dates(self) -> Node:
        """On request, because a browser takes as long over two date boxes as over all the rest of the log."""
        if not (self.has_dates or self.wanted.since or self.wanted.until):
            return div(".row")[button("Between two dates", on(self.ask_for_dates), picture="plus")]
        return div(".row.even")[
            text_field("From", self.field(lambda page: page.wanted.since), kind="date"),
            text_field("To", self.field(lambda page: page.wanted.until), kind="date"),
        ]

    def _reading(self, app: App) -> Reading:
        is_current = self.search is not None and self.search.reading.version == version_of(app)
        return self.search.reading if self.search and is_current else Reading(app)

    @action
    def turn(self, app: App, step: int) -> None:
        self.number = max(0, self.number + step)
        app.host.reveal("page")

    @action
    def ask_for_dates(self, app: App) -> None:
        self.has_dates = True
        app.host.focus(f"field-{self.field(lambda page: page.wanted.since).name}")

    @action
    def clear(self, app: App) -> None:
        self.wanted, self.has_dates = Filter(), False

    @action
    def export(self, app: App, ending: str) -> None:
        write = _csv if ending == "csv" else _markdown
        app.jobs.start("Exporting the log", write(app, copy(self.wanted).matches(self._reading(app))))


def _csv(app: App, matches: Matches) -> Progress:
    name, parts = file_name(app.campaign, "csv"), []
    for lines, done in matches:
        parts.append(exports.spreadsheet_rows(reversed(lines)))
        yield done
    app.host.download(name, "".join([exports.spreadsheet_head(), *reversed(parts)]), "text/csv")


def _markdown(app: App, matches: Matches) -> Progress:
    campaign, newest_first = app.campaign, []
    for lines, done in matches:
        newest_first += lines
        yield done
    text = exports.markdown(campaign, reversed(newest_first), " ".join(map(gap_in_words, campaign.gaps)))
    app.host.download(file_name(campaign, "md"), text, "text/markdown")
