"""The recap's page: a night's story to read and to copy, beside the backup."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from htpy import Node

from chancery.campaign.campaign import Progress
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Page
from chancery.screens.core.wording import counted
from chancery.screens.keeping import entries_in_no_backup, gaps_warning
from chancery.screens.nights import endings
from chancery.screens.nights.recap import FORMATS, words_of, written
from chancery.screens.nights.story import Block, Story, blocks_of, find, stories
from chancery.screens.pages import backup
from chancery.screens.widgets.copying import copy_text
from chancery.screens.widgets.fields import options, sets
from chancery.screens.widgets.parts import aside, button, cached_html, link_button, working
from chancery.screens.widgets.tags import (
    article,
    div,
    h2,
    h3,
    h4,
    header,
    label,
    li,
    p,
    section,
    span,
    strong,
    textarea,
    ul,
)

_WRITING = "Writing the recap"
_MOST_PREVIEWED = 300
_ELEMENTS = {"title": h2, "heading": h3, "subheading": h4, "paragraph": p, "aside": p(".aside")}


@dataclass
class Reading:
    """The nights of one version of the campaign, read only as far back as has been asked for."""

    version: object
    unread: Iterator[Story | float]
    nights: list[list[Block]] = field(default_factory=list)
    is_done: bool = False

    def lacks(self, back: int) -> bool:
        """The night before that one is read too, to know whether there is one."""
        return not self.is_done and len(self.nights) <= back + 1

    def read(self, app: App, back: int) -> Progress:
        campaign = app.campaign
        while self.lacks(back):
            if story := (yield from find(self.unread, 0)):
                self.nights.append(blocks_of(campaign, story))
            else:
                self.is_done = True


@dataclass
class RecapPage(Page):
    """`back` counts nights from the latest."""

    needs_campaign = True

    back: int = 0
    format: str = "markdown"
    with_dice: bool = False
    reading: Reading | None = field(default=None, init=False)
    # What the text area holds, and what that was written from.
    text: str = field(default="", init=False)
    source: object = field(default=None, init=False)

    def arrive(self, app: App) -> None:
        self.back, self.format, self.source = 0, "markdown", None

    def refresh(self, app: App) -> None:
        campaign = app.campaign
        if app.jobs.blocking:
            return
        if self.reading is None or self.reading.version != campaign.version:
            self.reading = Reading(campaign.version, stories(campaign))
            app.jobs.start(_WRITING, self.reading.read(app, self.back), blocks=False)
        elif self.reading.lacks(self.back) and not app.jobs.find(_WRITING):
            app.jobs.start(_WRITING, self.reading.read(app, self.back), blocks=False)
        if self.reading.is_done and self.back >= len(self.reading.nights) > 0:
            self.back, app.notice = len(self.reading.nights) - 1, "This is the first night."
        blocks = self._blocks()
        if self.source != (
            source := (campaign.version, self.back, bool(blocks), self.format, self.with_dice)
        ):
            self.source = source
            self.text = written(blocks, FORMATS[self.format], self.with_dice) if blocks else ""
            app.host.fill("recap-text", self.text)

    def _blocks(self) -> list[Block]:
        nights = self.reading.nights if self.reading else []
        return nights[self.back] if self.back < len(nights) else []

    def draw(self, app: App) -> Node:
        blocks, writing, back = self._blocks(), app.jobs.find(_WRITING), self.field(lambda page: page.back)
        is_first = self.reading is None or (
            self.reading.is_done and self.back >= len(self.reading.nights) - 1
        )
        return div(".recap-page")[
            div(".stack")[self._copying(app), app.viewer.may("keep-backups") and _keeping(app)],
            section(".card", aria_label="Preview")[
                header[
                    button("Earlier night", sets(back, self.back + 1), "quiet", disabled=is_first),
                    button("Later night", sets(back, self.back - 1), "quiet", disabled=not self.back),
                ],
                _preview(tuple(blocks), self.with_dice)
                if blocks
                else working(writing)
                if writing
                else aside("Nothing has been played yet. The night’s story will be told here."),
            ],
        ]

    def _copying(self, app: App) -> Node:
        name = FORMATS[self.format].name
        formats = [(key, form.name) for key, form in FORMATS.items()]
        return section(".card")[
            h2["Recap"],
            gaps_warning(app.campaign, "The recap may lack some of the night."),
            options("Format", self.field(lambda page: page.format), formats, "night-tools"),
            options(
                "Tell",
                self.field(lambda page: page.with_dice),
                [(False, "The story"), (True, "With the dice")],
                "night-tools",
            ),
            label(".field")[
                span(".caption")[f"The recap as {name}"],
                textarea("#recap-text", readonly=True, rows=4, spellcheck="false", data_testid="recap-text"),
            ],
            button(f"Copy as {name}", on(self.copy), "primary", picture="copy", disabled=not self.text),
        ]

    @action
    def copy(self, app: App) -> None:
        copy_text(app, self.text)


def _keeping(app: App) -> Node:
    campaign = app.campaign
    if campaign.is_blank:
        return None
    unsaved = entries_in_no_backup(app, campaign)
    status = (
        f"Not yet in a backup: {counted(unsaved, 'entry', 'entries')}." if unsaved else "All is in a backup."
    )
    return section(".card")[
        p(role="status")[status],
        div(".night-tools")[
            button(
                "Download a backup",
                on(backup.download),
                "primary" if unsaved else "",
                picture="save",
                once=True,
            ),
            link_button("Other ways", "#/backup", "button quiet"),
        ],
        div(".night-tools")[endings.buttons(app)],
    ]


@cached_html
def _preview(blocks: tuple[Block, ...], with_dice: bool) -> Node:
    def words(block: Block) -> Node:
        return [block.lead and [strong[block.lead], " "], words_of(block, with_dice)]

    parts: list[Node] = []
    for kind, alike in groupby(blocks[:_MOST_PREVIEWED], key=lambda block: block.kind):
        if kind == "item":
            parts.append(ul[[li[words(block)] for block in alike]])
        else:
            parts += [_ELEMENTS[kind][words(block)] for block in alike]
    unseen = len(blocks) - _MOST_PREVIEWED
    return article(".recap")[parts, unseen > 0 and aside(f"The text has {counted(unseen, 'more line')}.")]
