"""What is known of a campaign's safety: its last backup, and the history that this device lacks."""

import time
from typing import NamedTuple

from htpy import Node

from chancery.campaign.campaign import Campaign
from chancery.campaign.gaps import Gap
from chancery.screens.core.app import App
from chancery.screens.core.wording import counted
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.tags import div, span

_LACKS = {
    "table": "still to come from the table",
    "restore": "missing, because a restore was cut short",
    "backup": "missing, which a restored backup did not bring",
    "summary": "here only as a summary, which a table or a whole backup can fill in",
}


class BackedUp(NamedTuple):
    """When the last backup was made, and the `Campaign.contents` that it holds."""

    at: int = 0
    entries: int = 0
    digest: int = -1


def last_backup(app: App, campaign: Campaign) -> BackedUp:
    return app.store.get_local(f"{campaign.id}:backup", BackedUp, BackedUp())


def note_backup(app: App, campaign: Campaign, contents: tuple[int, int]) -> None:
    app.is_backup_due = False
    app.store.set_local(f"{campaign.id}:backup", BackedUp(int(time.time()), *contents))


def entries_in_no_backup(app: App, campaign: Campaign) -> int:
    """0 only if the last backup holds the very entries that are here. Otherwise there may be more."""
    made = last_backup(app, campaign)
    if (made.entries, made.digest) == campaign.contents and not campaign.stale:
        return 0
    return max(1, campaign.held - made.entries)


def gap_in_words(gap: Gap) -> str:
    if gap.cause == "damage":
        return "Some stored history is damaged and cannot be read."
    return f"{counted(gap.entries, 'entry is', 'entries are')} {_LACKS[gap.cause]}."


def gaps_warning(campaign: Campaign, meaning: str) -> Node:
    """What is missing here, and what that means for the screen that shows it."""
    gaps = campaign.gaps
    return (
        bool(gaps)
        and div(".problem", role="status", data_testid="missing")[
            icon("warning"), span[" ".join([*map(gap_in_words, gaps), meaning])]
        ]
    )
