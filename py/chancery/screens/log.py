"""Lines of the log, one entry's sheet, and undo."""

import time
from collections.abc import Iterable

from htpy import Node, button, div, li, ol, p, small, span, strong

from chancery.campaign.events import SUMMARY, UNDO, Entry
from chancery.rules.errors import ChanceryError
from chancery.screens.actions import action, on
from chancery.screens.app import App
from chancery.screens.game import Telling
from chancery.screens.icons import icon
from chancery.screens.parts import aside, kept, tap
from chancery.screens.sheets import close_sheet, opens, sheet
from chancery.screens.telling import sentence, standing, tell, who


def when(at: int, pattern: str = "%Y-%m-%d %H:%M") -> str:
    return time.strftime(pattern, time.localtime(at))


def entry_of(app: App, event_id: str) -> Entry:
    entry = app.campaign.entry(event_id)
    if entry is None:
        raise ChanceryError("That entry is not on this device. Restore a backup to see it.")
    return entry


def is_shown(app: App, entry: Entry) -> bool:
    """Players do not see what the GM has prepared, nor its undoing."""
    event = app.campaign.ledger.find(entry.event.about) if entry.event.about and not app.is_gm else None
    return app.is_gm or not app.campaign.kinds.by_name[(event or entry.event).kind].is_prepared


def may_change(app: App, entry: Entry) -> bool:
    return entry.event.kind != SUMMARY and (app.is_gm or entry.event.device == app.shelf.device)


def lines(app: App, entries: Iterable[Entry]) -> Node:
    told = [(entry, tell(app.campaign, entry)) for entry in entries]
    return ol(".lines")[
        [
            _line(
                entry.event.id,
                entry.event.at,
                who(app.state, words),
                words,
                _status(app, entry),
                entry.stands,
            )
            for entry, words in told
        ]
    ]


def _status(app: App, entry: Entry) -> str:
    return " · ".join(filter(None, [standing(entry), "Not yet sent" * (entry.event.id in app.unsent)]))


@kept
def _line(event_id: str, at: int, name: str, told: Telling, status: str, stands: bool) -> Node:
    detail = " · ".join(filter(None, [told.verdict, told.detail]))
    return li(id=f"line-{event_id}")[
        button(class_=["line", told.outcome, {"struck": not stands}], data_do=opens(entry_sheet, event_id))[
            icon(told.outcome or "note"),
            span(".words")[
                span[name and [strong[name], " · "], told.title],
                detail and small[detail],
                status and small(".status")[status],
            ],
            small(".time")[when(at, "%H:%M")],
        ]
    ]


def undo_button(app: App) -> Node:
    device = app.shelf.device
    for entry in app.campaign.recent():
        if entry.event.device == device and entry.event.kind not in (UNDO, SUMMARY) and not entry.undone:
            return tap("Undo", on(undo, entry.event.id), "quiet", picture="undo", key="u", once=True)
    return tap("Undo", on(undo, ""), "quiet", picture="undo", disabled=True)


@action
def undo(app: App, event_id: str) -> None:
    entry = entry_of(app, event_id)
    if not may_change(app, entry):
        raise ChanceryError("Only the GM can undo what was done on another device.")
    words = sentence(app.state, tell(app.campaign, entry))
    app.record(UNDO, {}, event_id)
    app.host.say(f"Undone. {words}")
    close_sheet(app)


@action
def entry_sheet(app: App, event_id: str) -> Node:
    entry = entry_of(app, event_id)
    told, own = tell(app.campaign, entry), may_change(app, entry)
    is_roll = app.campaign.kinds.by_name[entry.event.kind].is_roll
    parent = app.campaign.entry(entry.event.about) if entry.event.kind == UNDO else None
    is_redo = parent is not None and parent.event.kind == UNDO
    body = [
        aside(
            " · ".join(filter(None, [who(app.state, told), when(entry.event.at), "real dice" * told.typed]))
        ),
        is_roll and div(".tray.small")[app.game.dice(app, entry)],
        p[told.verdict and strong[told.verdict, ". "], told.detail],
        standing(entry) and p(".status")[standing(entry)],
        is_roll and entry.stands and div(".follow-ups")[app.game.follow_ups(app, entry)],
    ]
    undoing = "Restore it" if entry.event.kind == UNDO else "Undo this"
    buttons = own and [
        entry.stands and app.game.amendments(app, entry),
        not entry.undone and not is_redo and tap(undoing, on(undo, event_id), picture="undo", once=True),
    ]
    return sheet(app, told.title, body, buttons)
