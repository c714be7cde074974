"""Restoring a backup: read it, show what it would add, then merge."""

from collections import Counter
from typing import NamedTuple

from htpy import Node

from chancery.campaign import backup
from chancery.campaign.campaign import Campaign, Progress
from chancery.campaign.event_types import SUMMARY
from chancery.campaign.events import AnyEvent
from chancery.campaign.party import ANY_NEW_CHARACTER
from chancery.rules.games import GAMES
from chancery.screens.core.actions import action, on, on_input
from chancery.screens.core.app import App, Part
from chancery.screens.core.wording import counted, listed
from chancery.screens.history import effects
from chancery.screens.keeping import note_backup
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div, h2, input, label, p, section, span, strong, textarea


class Examined(NamedTuple):
    """A backup that has been read, and those of its events that this device lacks."""

    campaign: Campaign
    version: object
    read: backup.Backup
    missing: list[AnyEvent]
    # What the backup lacks and what merging would do, in words; and what `App.foretold` is to hold.
    warnings: list[str]
    changed: list[str]


class Restoring(Part):
    """The restoring half of the backup page."""

    def __init__(self) -> None:
        self.examined: Examined | None = None

    def draw(self) -> Node:
        limits = f"{backup.MOST_BYTES // 10**6} MB and {backup.MOST_EVENTS:,} entries"
        buttons = self.examined and [
            button(
                "Restore" if self.examined.missing else "Open it",
                on(self.confirm),
                "primary",
                testid="import-confirm",
                once=True,
            ),
            button("Cancel", on(self.cancel), "quiet"),
        ]
        return section(".card")[
            h2["Restore"],
            aside(
                f"A backup is merged with what is here, so nothing is removed. It can hold up to {limits}."
            ),
            self.examined
            and div("#preview.preview", tabindex=-1)[_preview(self.examined), div(".row")[buttons]],
            # No `accept`: iOS greys out the very files that it names.
            label(".field")[
                span(".caption")["From a file"],
                input(
                    "#import-file", type="file", data_type=on_input(self.read_file), data_testid="import-file"
                ),
            ],
            label(".field")[
                span(".caption")["Or paste its text"],
                textarea("#import-text", rows=4, wrap="off", spellcheck="false", data_testid="import-text"),
            ],
            div(".row")[button("Read the pasted text", on(self.read_pasted))],
        ]

    @action
    def read_file(self, app: App, _: str) -> None:
        self.examined = None

        def arrived(content: bytes) -> None:
            app.perform(lambda: self.examine(app, content))

        app.host.read_file("import-file", backup.check_size, arrived)

    @action
    def read_pasted(self, app: App) -> None:
        self.examine(app, app.host.text_in("import-text").encode(errors="replace"))

    @action
    def cancel(self, app: App) -> None:
        self.examined = None

    @action
    def confirm(self, app: App) -> None:
        examined, self.examined = self.examined, None
        if examined:
            app.jobs.start("Restoring", _merge(app, examined))

    def examine(self, app: App, content: bytes) -> None:
        """Read a backup, and show what restoring it would do."""
        self.examined = None
        app.jobs.start("Reading the backup", self._examine(app, content))

    def _examine(self, app: App, content: bytes) -> Progress:
        read = yield from backup.read(content)
        campaign = app.store.open(read.campaign)
        yield from campaign.rebuild()
        version, warnings, changed = campaign.version, _lacking(read), []
        missing = yield from backup.missing_from(campaign, read)
        if missing and not campaign.is_blank:
            arriving = {event.id: event for event in missing}
            foreseen = (yield from campaign.foresee(missing)).apart_from(*arriving)
            warnings += effects.in_words(app, campaign, foreseen, arriving)
            changed = [*foreseen.set_aside, *foreseen.revived, *foreseen.undone, *foreseen.corrected]
            changed += [old for old, _ in foreseen.reworded]
        self.examined = Examined(campaign, version, read, missing, warnings, changed)
        app.host.focus("preview")


def _lacking(read: backup.Backup) -> list[str]:
    lacks = read.lacks
    for summary in SUMMARY.among(read.events)[-1:]:
        covered = backup.count_entries([event for event in read.events if event.id < summary.id])
        lacks = max(lacks, summary.data["entries"] - covered)
    return [f"This backup lacks {counted(lacks, 'entry', 'entries')} of the campaign."] if lacks else []


def _preview(examined: Examined) -> Node:
    campaign, missing = examined.campaign, examined.missing
    where = "as a new campaign" if campaign.is_blank else "to the campaign on this device"
    return [
        p[strong[examined.read.name or campaign.name], f" · {GAMES[campaign.game].name}"],
        p[f"Adds {_counted_by_kind(examined)} {where}." if missing else "Everything in it is already here."],
        effects.draw(examined.warnings),
    ]


def _counted_by_kind(examined: Examined) -> str:
    kinds, types = Counter(event.kind for event in examined.missing), examined.campaign.types
    rolls = sum(count for kind, count in kinds.items() if types.by_name[kind].is_roll)
    characters = kinds[ANY_NEW_CHARACTER.name]
    counts = (
        (rolls, "roll", "rolls"),
        (characters, "character", "characters"),
        (kinds.total() - rolls - characters, "other entry", "other entries"),
    )
    return listed(counted(*count) for count in counts if count[0])


def _merge(app: App, examined: Examined) -> Progress:
    campaign, read, missing = examined.campaign, examined.read, examined.missing
    app.store.choose(campaign)
    # Another tab or the table may have brought some of it since the preview.
    if campaign.version != examined.version:
        missing = yield from backup.missing_from(campaign, read)
    yield from backup.restore(campaign, read, missing)
    app.enter(campaign)
    app.foretold.update(examined.changed)
    app.host.persist()
    app.host.fill("import-text", "")
    # All of the backup is here now, so equal counts mean the same entries.
    if backup.count_entries(read.events) == campaign.held:
        note_backup(app, campaign, campaign.contents)
    app.notice = f"“{campaign.name}” is open, with {counted(campaign.rolls, 'roll')}."
