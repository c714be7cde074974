"""Lines of the log, one entry's dialog, and undo."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from htpy import Node

from chancery.campaign.calls import action_of
from chancery.campaign.event_types import BOOKKEEPING, UNDO, WITHHELD
from chancery.campaign.events import AnyEvent, Entry
from chancery.campaign.nights import ENDING
from chancery.campaign.notebook import is_revealed
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, by_name, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.game import Description, screens_for
from chancery.screens.core.wording import listed
from chancery.screens.history import revise, secrecy
from chancery.screens.history.describe import describe, headline, status_of, who
from chancery.screens.widgets.colours import colour_of
from chancery.screens.widgets.dialogs import dialog_frame, opens
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside, button, cached_html
from chancery.screens.widgets.tags import button_element, div, li, ol, p, rendered, small, span, strong


def when(at: int, pattern: str = "%Y-%m-%d %H:%M") -> str:
    return time.strftime(pattern, time.localtime(at))


def entry_of(app: App, event_id: str) -> Entry:
    entry = app.campaign.entry(event_id)
    if entry is None:
        raise ChanceryError("That entry is not on this device. Restore a backup to see it.")
    return entry


def is_shown(app: App, entry: Entry) -> bool:
    """Players do not see what the GM has prepared, nor its undoing."""
    if WITHHELD.matches(entry.event):
        return False
    if app.viewer.may("see-notebook"):
        return True
    about = app.campaign.replay.find(entry.event.about) if entry.event.about else None
    if about is None and UNDO.matches(entry.event):
        return False
    return not app.campaign.types.of(about or entry.event).is_unlisted


def lines(app: App, entries: Iterable[Entry]) -> Node:
    return ol(".lines")[rendered([_entry_line(app, entry) for entry in entries])]


def _entry_line(app: App, entry: Entry) -> Node:
    event, description = entry.event, describe(app.campaign, entry)
    names, status = who(app.state, description), _status(app, entry)
    colour = colour_of(app.state, *description.characters)
    return _line(event.id, event.at, names, colour, description, status, entry.is_effective)


def _status(app: App, entry: Entry) -> str:
    is_unsent = app.table is not None and entry.event.id in app.table.unsent()
    privacy = ""
    if entry.event.is_secret and app.campaign.types.of(entry.event).is_roll:
        privacy = "Revealed" if is_revealed(entry) else "Secret"
    return " · ".join(filter(None, [privacy, status_of(entry), "Not yet sent" if is_unsent else ""]))


@cached_html
def _line(
    event_id: str, at: int, name: str, colour: str, description: Description, status: str, is_effective: bool
) -> Node:
    detail = " · ".join(filter(None, [description.verdict, description.detail]))
    return li(id=f"line-{event_id}")[
        button_element(
            class_=["line", colour, description.outcome, {"struck": not is_effective}],
            data_do=opens(EntryDialog(event_id)),
        )[
            icon(description.outcome or "note"),
            span(".words")[
                span[name and [strong[name], " · "], description.title],
                detail and small[detail],
                status and small(".status")[status],
            ],
            small(".time")[when(at, "%H:%M")],
        ]
    ]


def follow_ups(app: App, roll: Entry) -> Node:
    """What can be done about a roll. Once a secret one is revealed, that is done to the table's copy."""
    return not is_revealed(roll) and [
        secrecy.reveal_button(app, roll),
        screens_for(app).follow_ups(app, roll),
    ]


def last_step(app: App) -> Entry | None:
    """The latest thing done on this device that still stands."""
    device = app.store.device
    for entry in app.campaign.recent():
        is_step = entry.event.kind not in (UNDO.name, *BOOKKEEPING)
        if is_step and entry.event.device == device and not entry.undone:
            return app.campaign.replay.entry(action_of(app.campaign, entry.event))
    return None


def undo_button(app: App) -> Node:
    step = last_step(app)
    if step is None:
        return button("Undo", on(undo, ""), "quiet", picture="undo", disabled=True)
    name = f"Undo: {headline(app.state, describe(app.campaign, step))}"
    return button("Undo", on(undo, step.event.id), "quiet", picture="undo", name=name, key="u", once=True)


@action
def undo(app: App, event_id: str) -> None:
    revise.undo(app, event_id)


@dataclass
class EntryDialog(Dialog):
    """One entry in full, with what can be done about it."""

    event_id: str

    def draw(self, app: App) -> Node:
        entry, screens = entry_of(app, self.event_id), screens_for(app)
        event, description = entry.event, describe(app.campaign, entry)
        has_result = app.campaign.types.of(event).has_result
        undone = app.campaign.entry(event.about) if UNDO.matches(event) else None
        is_redo = undone is not None and UNDO.matches(undone.event)
        facts = [who(app.state, description), when(event.at), "real dice" if description.typed else ""]
        body: list[Node] = [
            aside(" · ".join(filter(None, facts))),
            has_result and div(".tray.small")[screens.dice(app, entry)],
            p[description.verdict and strong[description.verdict, ". "], description.detail],
            status_of(entry) and p(".status")[status_of(entry)],
            has_result and entry.is_effective and div(".follow-ups")[follow_ups(app, entry)],
        ]
        if app.viewer.may_change(event) and (falling := _falling_with(app, entry)):
            names = (f"“{headline(app.state, describe(app.campaign, Entry(later)))}”" for later in falling)
            body.append(aside(f"Undoing this also takes back {listed(names)}."))
        undoing = "Restore it" if UNDO.matches(event) else "Undo this"
        has_left = ENDING.matches(event) and "left" in event.data and entry.is_effective
        changes = app.viewer.may_change(event) and [
            has_left and button("Keep an obstacle", by_name("nights.endings:review", event.id)),
            entry.is_effective and not is_revealed(entry) and screens.amendments(app, entry),
            not entry.undone and not is_redo and button(undoing, on(self.undo), picture="undo", once=True),
        ]
        copying = has_result and button(
            "Copy",
            by_name("share.chat:copy", event.id),
            "quiet",
            picture="copy",
            name="Copy as a line for a chat",
        )
        return dialog_frame(app, description.title, body, (copying or changes) and [copying, changes])

    @action
    def undo(self, app: App) -> None:
        falling = _falling_with(app, entry_of(app, self.event_id))
        revise.undo(app, self.event_id, [event.id for event in falling])


def _falling_with(app: App, entry: Entry) -> tuple[AnyEvent, ...]:
    return entry.follow_ups if app.campaign.types.of(entry.event).binds else ()
