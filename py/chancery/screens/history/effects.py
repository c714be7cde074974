"""What an undo, a correction or a restore would do to other entries, in words."""

from collections.abc import Mapping, Sequence

from htpy import Node

from chancery.campaign.campaign import Campaign
from chancery.campaign.effects import Effects
from chancery.campaign.events import AnyEvent, Entry
from chancery.screens.core.app import App
from chancery.screens.core.wording import counted
from chancery.screens.history.describe import describe, headline
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.tags import li, span, ul

_MOST_LINES = 5


def in_words(
    app: App, campaign: Campaign, effects: Effects, arriving: Mapping[str, AnyEvent] | None = None
) -> list[str]:
    """A line for each of the newest few. `arriving` holds the events that the campaign lacks so far."""
    fates = dict.fromkeys(effects.corrected, "will be corrected.")
    fates |= dict.fromkeys(effects.undone, "will be undone.")
    fates |= dict.fromkeys(effects.revived, "will count again.")
    fates |= {event_id: f"will not count. {reason}" for event_id, reason in effects.set_aside.items()}
    # An entry that stops counting matters most.
    newest = sorted(fates, key=lambda event_id: (event_id in effects.set_aside, event_id), reverse=True)
    lines = []
    for event_id in newest[:_MOST_LINES]:
        entry = Entry(arriving[event_id]) if arriving and event_id in arriving else campaign.entry(event_id)
        if entry:
            lines.append(f"“{headline(campaign.state, describe(campaign, entry))}” {fates[event_id]}")
    if unlisted := len(fates) - len(lines):
        lines.append(f"{counted(unlisted, 'more entry changes', 'more entries change')} too.")
    return [*lines, *rewordings(app, effects)]


def rewordings(app: App, effects: Effects) -> list[str]:
    """The rulings that change, for those who keep them."""
    if not app.viewer.may("see-notebook"):
        return []
    lines = [f"“{old}” becomes “{new}”." for old, new in effects.reworded[:_MOST_LINES]]
    if unlisted := len(effects.reworded) - len(lines):
        lines.append(f"{counted(unlisted, 'more ruling changes', 'more rulings change')} too.")
    return lines


def draw(lines: Sequence[str]) -> Node:
    return bool(lines) and ul(".warnings")[[li[icon("warning"), span[line]] for line in lines]]
