"""What is known of the table, in words: trouble, history on its way, and who has been heard from."""

import time
from collections.abc import Iterator

from htpy import Node

from chancery.campaign.party import CHARACTERS
from chancery.screens.core.app import App
from chancery.screens.core.wording import counted
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside
from chancery.screens.widgets.tags import li, p, progress, small, span, strong, ul
from chancery.sync.member import TableStatus
from chancery.sync.presence import Sighting

_SPANS = (("day", 24 * 3600), ("hour", 3600), ("minute", 60))


def lines(app: App, status: TableStatus, otherwise: str = "") -> Node:
    """One notice with all that a player should know now, and a bar while history arrives."""
    words = " ".join(_sentences(app, status)) or otherwise
    is_arriving = status.missing > 0 and not status.is_closed
    return (
        bool(words)
        and p(".table-status", role="status", data_testid="table-status")[
            icon("table"),
            span[words],
            is_arriving
            and progress(max=status.held + status.missing, value=status.held, aria_label="History"),
        ]
    )


def _sentences(app: App, status: TableStatus) -> Iterator[str]:
    if status.is_closed:
        yield "The GM has closed this table, or issued a new invite. Ask for the new one."
        return
    if status.has_met_newer:
        yield "Someone at the table has a newer release of Chancery. Reload to update."
    if status.unreadable:
        entries = counted(len(status.unreadable), "entry", "entries")
        reason = status.unreadable[0].rstrip(".")
        yield f"This release cannot read {entries} from the table ({reason}). Reload to update."
    if status.has_met_older:
        yield "Someone at the table has an older release, and sees nothing from here until they reload."
    if status.trouble:
        yield _trouble(status)
        if status.unsent:
            yield f"Not yet sent: {status.unsent}."
        yield "Play on; Chancery keeps trying."
    elif status.missing:
        yield _history(status)
    elif app.campaign.is_blank:
        yield "Waiting for the campaign. Someone else at the table must have Chancery open."
    elif status.is_gm_absent and status.is_connected:
        heard = [sighting for sighting in status.others if sighting.role == "gm"]
        yield f"The GM was last heard from {_ago(heard[0])}." if heard else "The GM has not been heard from."
        yield "If they are playing now, ask for their invite: it may have changed."


def _trouble(status: TableStatus) -> str:
    relay = f"The relay at {status.relay}"
    match status.trouble:
        case "unreachable":
            return f"{relay} cannot be reached."
        case "quota":
            return (
                f"{relay} has taken its daily quota of messages from this network, "
                "and takes no more until midnight UTC."
            )
        case "busy":
            return f"{relay} is over its limit for a few seconds."
        case _:
            return f"{relay} refuses messages (HTTP {status.refusal})."


def _history(status: TableStatus) -> str:
    share = f"{status.held:,} of {counted(status.held + status.missing, 'entry', 'entries')}"
    if status.is_paused:
        return f"This device has {share}. The rest waits for tomorrow, to leave the relay’s quota for play."
    if status.is_flowing:
        return f"History is arriving: {share}. You can roll meanwhile."
    return f"This device has {share}. The rest comes when someone who has it opens Chancery."


def heard_from(app: App, status: TableStatus) -> Node:
    """The other devices, and when each last sent anything."""
    if not status.others:
        return aside("Nobody else has been heard from yet.")
    return ul(".heard", aria_label="Heard from", data_testid="heard-from")[
        [li[strong[_who(app, sighting)], " ", small[_ago(sighting)]] for sighting in status.others]
    ]


def _who(app: App, sighting: Sighting) -> str:
    if sighting.role == "gm":
        return "Your other GM device" if app.role == "gm" else "The GM"
    member = CHARACTERS.get(app.state, sighting.character)
    return member["name"] if member else "A player"


def _ago(sighting: Sighting) -> str:
    seconds = int(time.time()) - sighting.at
    for name, length in _SPANS:
        if seconds >= length:
            return f"{counted(seconds // length, name)} ago"
    return "just now"
