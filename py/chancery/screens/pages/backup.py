"""Making backups, and rescuing damaged text."""

import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from htpy import Node

from chancery.campaign import backup
from chancery.campaign.campaign import Campaign, Progress
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Page, Part
from chancery.screens.core.memo import cached_while
from chancery.screens.core.wording import counted
from chancery.screens.history.log import when
from chancery.screens.keeping import entries_in_no_backup, gaps_warning, last_backup, note_backup
from chancery.screens.pages import home_screen, restore
from chancery.screens.widgets.parts import aside, button, working
from chancery.screens.widgets.tags import div, h2, label, p, section, span, textarea

# A browser takes seconds to lay out more text than this, so longer backups are shown only on request.
_SHOWN_ENTRIES = 5_000
_WRITING = "Writing the backup"


@dataclass
class BackupPage(Page):
    """Backing up the open campaign, beside restoring any."""

    restoring: restore.Restoring = field(default_factory=restore.Restoring, init=False)
    # The version of the campaign that the text area was last brought in step with.
    shown: object = field(default=None, init=False)

    def arrive(self, app: App) -> None:
        self.restoring, self.shown = restore.Restoring(), None

    def refresh(self, app: App) -> None:
        campaign = app.open_campaign
        if campaign and not app.jobs.blocking and self.shown != campaign.version:
            self.shown = campaign.version
            app.host.fill("export-text", "")
            if not campaign.is_blank and campaign.held <= _SHOWN_ENTRIES:
                _show(app, blocks=False)

    def parts(self) -> tuple[Part, ...]:
        return self, self.restoring

    def draw(self, app: App) -> Node:
        playing = app.open_campaign is not None and not app.campaign.is_blank
        return div(".pair")[playing and _export(app), self.restoring.draw(), playing and _rescue(app)]


def file_name(campaign: Campaign, ending: str) -> str:
    name = "-".join(re.findall(r"\w+", campaign.name.lower())) or "campaign"
    return f"{name}-{when(int(time.time()), '%Y-%m-%d')}.{ending}"


def _export(app: App) -> Node:
    campaign, host = app.campaign, app.host
    writing = app.jobs.find(_WRITING)
    if host.clears_storage:
        risk = f"{home_screen.RISK} Back up after every game, or play in the {host.home} app."
    elif host.persisted:
        risk = "This browser has agreed to keep Chancery’s data, unless you clear it."
    else:
        risk = "A browser may clear a site’s data when it is short of space."
    return section(".card")[
        h2[f"Back up “{campaign.name}”"],
        p[_last_made(app, campaign)],
        gaps_warning(campaign, "A backup made now lacks that history too."),
        aside(risk),
        div(".row")[
            button("Download", on(download), "primary", picture="save", once=True),
            host.can_share() and button("Share", on(_share), picture="share", once=True),
            button("Copy as text", on(copy)),
            campaign.held > _SHOWN_ENTRIES and button("Show as text", on(_show)),
            host.clears_storage and home_screen.how_button(app),
            bool(campaign.gap("restore"))
            and button("Go on without the rest", on(_give_up_restoring), "quiet"),
        ],
        writing is not None and not writing.blocks and working(writing),
        label(".field")[
            span(".caption")["The backup as text"],
            textarea("#export-text", readonly=True, rows=7, wrap="off", data_testid="export-text"),
        ],
    ]


def _last_made(app: App, campaign: Campaign) -> str:
    made = last_backup(app, campaign)
    if not made.at:
        return "No backup has been made here yet."
    if campaign.held > made.entries:
        verdict = f"It lacks {counted(campaign.held - made.entries, 'newer entry', 'newer entries')}."
    elif entries_in_no_backup(app, campaign):
        verdict = "It may not hold all that is here."
    else:
        verdict = "It holds all that is here."
    return f"Last backup: {when(made.at)}. {verdict}"


class Written(NamedTuple):
    """A backup's text, and the `Campaign.contents` that it holds."""

    text: str
    contents: tuple[int, int]


@cached_while[Campaign](lambda campaign: (campaign.version, campaign.gaps))
def _written(campaign: Campaign) -> list[Written]:
    """Holds the text once written, because a browser only copies or shares straight after a tap."""
    return []


def _with_text(app: App, campaign: Campaign, use: Callable[[Written], None], blocks: bool = True) -> None:
    def work() -> Progress:
        if campaign.stale:
            yield from campaign.rebuild()
        written, contents = _written(campaign), campaign.contents
        if not written:
            written.append(Written((yield from backup.write(campaign)), contents))
        use(written[0])

    app.jobs.start(_WRITING, work(), blocks)


def _once_handed_over(app: App, campaign: Campaign, written: Written, notice: str) -> Callable[[bool], None]:
    """Takes the browser's answer to a copy or a share. Only one that worked counts as a backup."""

    def note(worked: bool) -> None:
        if not worked:
            raise ChanceryError("The browser did not allow that. Try once more, or download the backup.")
        note_backup(app, campaign, written.contents)
        app.notice = notice

    return lambda worked: app.perform(lambda: note(worked))


@action
def _show(app: App, blocks: bool = True) -> None:
    version = app.campaign.version

    def fill(written: Written) -> None:
        if app.open_campaign and app.campaign.version == version:
            app.host.fill("export-text", written.text)

    _with_text(app, app.campaign, fill, blocks)


@action
def download(app: App, campaign_id: str = "") -> None:
    campaign = app.store.open(campaign_id) if campaign_id else app.campaign

    def save(written: Written) -> None:
        app.host.download(file_name(campaign, "chancery.json"), written.text, "application/json")
        note_backup(app, campaign, written.contents)

    _with_text(app, campaign, save)


@action
def _share(app: App) -> None:
    campaign = app.campaign

    def share(written: Written) -> None:
        # Share sheets take text files, but some refuse JSON.
        name = file_name(campaign, "chancery.txt")
        app.host.share(name, written.text, _once_handed_over(app, campaign, written, ""))

    _with_text(app, campaign, share)


@action
def copy(app: App) -> None:
    campaign, notice = app.campaign, "Copied. Paste it somewhere safe."
    _with_text(
        app,
        campaign,
        lambda written: app.host.copy(written.text, _once_handed_over(app, campaign, written, notice)),
    )


@action
def paste(app: App) -> None:
    """Open this page with the backup that is on the clipboard."""
    app.go("backup")

    def arrived(text: str) -> None:
        if not text:
            raise ChanceryError("Nothing could be read from the clipboard. Paste the backup’s text below.")
        restore.Restoring.of(app).examine(app, text.encode(errors="replace"))

    app.host.paste(lambda text: app.perform(lambda: arrived(text)))


@action
def _give_up_restoring(app: App) -> None:
    app.campaign.give_up_restoring()


def _rescue(app: App) -> Node:
    damaged = app.campaign.archive.damaged
    return (
        bool(damaged)
        and section(".card")[
            h2["Damaged pieces"],
            p[f"Storage holds {counted(len(damaged), 'piece')} that cannot be read."],
            aside("Restoring a backup brings back what they held. You can also save their text as it is."),
            div(".row")[
                button("Download the damaged text", on(_download_damaged), picture="save"),
                button("Discard it", on(_discard_damaged), "danger"),
            ],
        ]
    )


@action
def _download_damaged(app: App) -> None:
    text = json.dumps(app.campaign.archive.damaged, indent=1)
    app.host.download(file_name(app.campaign, "damaged.json"), text, "application/json")


@action
def _discard_damaged(app: App) -> None:
    app.campaign.archive.discard_damaged()
