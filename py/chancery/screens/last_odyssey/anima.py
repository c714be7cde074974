"""Spending Anima on a failure, now or later."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.events import Entry
from chancery.campaign.last_odyssey import failures
from chancery.campaign.last_odyssey.characters import SHEETS
from chancery.campaign.last_odyssey.obstacles import Attempt, Obstacle, Place
from chancery.campaign.last_odyssey.rolls import ROLL, place_of
from chancery.campaign.party import name_of
from chancery.screens.core.actions import Action, action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.wording import shortened
from chancery.screens.history.log import EntryDialog, entry_of
from chancery.screens.last_odyssey.consequences import ReviewDialog
from chancery.screens.roller.throws import announce, latest_roll
from chancery.screens.widgets.dialogs import close, dialog_frame, opens
from chancery.screens.widgets.parts import button
from chancery.screens.widgets.tags import p

_NAME_ON_A_BUTTON = 10


def for_roll(app: App, entry: Entry) -> Node:
    """The button under a failed roll. On the result panel it spends at once."""
    roll, event_id = ROLL.data_of(entry.event), entry.event.id
    is_in_dialog = isinstance(app.dialog, EntryDialog)
    is_main = not is_in_dialog and app.link.path == "roll" and _is_latest(app, event_id)
    asks_first = not is_main and failures.fortune_clears_nothing(app.state, roll)
    spending = opens(NeedlessAnimaDialog(event_id)) if asks_first else on(_spend_on_roll, event_id)
    return _button(app, roll.get("character", ""), spending, is_main)


def for_attempt(app: App, obstacle: Obstacle, attempt: Attempt) -> Node:
    """The button beside a failure at an obstacle, whose roll may no longer be on this device."""
    spending = on(_spend_at, attempt["roll"], attempt["character"], obstacle["obstacle"], obstacle["number"])
    return _button(app, attempt["character"], spending)


def for_answer(app: App, entry: Entry) -> Node:
    """The small button beside one failure among a party's rolls."""
    character = ROLL.data_of(entry.event).get("character", "")
    return _can_spend(app, character) and button(
        "Anima",
        on(_spend_on_roll, entry.event.id),
        "anima",
        picture="fortune",
        name=f"Spend Anima: {name_of(app.state, character)}",
        testid="spend-anima",
        once=True,
    )


def _can_spend(app: App, character: str) -> bool:
    sheet = SHEETS.get(app.state, character)
    has_anima = not character or (sheet is not None and sheet["anima"] > 0)
    return has_anima and app.viewer.plays(character)


def _button(app: App, character: str, spending: Action, is_main: bool = False) -> Node:
    if not _can_spend(app, character):
        return None
    sheet = SHEETS.get(app.state, character)
    return button(
        "Spend Anima",
        spending,
        "anima",
        picture="fortune",
        note=f"{shortened(sheet['name'], _NAME_ON_A_BUTTON)} has {sheet['anima']}"
        if sheet
        else "the guest’s own",
        testid="spend-anima" if is_main else None,
        key="a" if is_main else None,
        once=True,
    )


def _is_latest(app: App, event_id: str) -> bool:
    shown = latest_roll(app)
    return shown is not None and shown.event.id == event_id


def _is_on_result_panel(app: App, event_id: str) -> bool:
    """Whether it is the latest roll, or one of the same party roll."""
    shown, entry = latest_roll(app), app.campaign.entry(event_id)
    if shown is None or entry is None:
        return False
    return shown.event.id == event_id or shown.event.about == entry.event.about != ""


@action
def _spend_on_roll(app: App, event_id: str) -> None:
    roll = ROLL.data_of(entry_of(app, event_id).event)
    _spend(app, event_id, failures.fortune_for(roll.get("character", ""), place_of(roll)))


@action
def _spend_at(app: App, event_id: str, character: str, name: str, number: int) -> None:
    _spend(app, event_id, failures.fortune_for(character, Place(obstacle=name, number=number)))


def _spend(app: App, event_id: str, fortune: failures.Fortune) -> None:
    app.thrown = app.record(failures.SPEND_ANIMA, fortune, event_id).id
    app.close()
    if _is_on_result_panel(app, event_id):
        announce(app, event_id)
    else:
        app.notice = "Anima spent: that failure is now a success by good fortune."
    entry = app.campaign.entry(event_id)
    if entry and failures.CONSEQUENCE.among(entry.follow_ups):
        if app.viewer.may("rule"):
            app.open(ReviewDialog(event_id))
        else:
            app.notice = "Anima spent. The failure’s consequence stands unless the GM takes it back."


@dataclass
class NeedlessAnimaDialog(Dialog):
    """Asks before Anima is spent at an obstacle that is no longer in the way."""

    event_id: str

    def draw(self, app: App) -> Node:
        body = p["That obstacle is no longer in their way. Anima would turn the roll, and clear nothing."]
        buttons = [
            button("Spend it anyway", on(_spend_on_roll, self.event_id), once=True),
            button("Keep the Anima", on(close), "primary"),
        ]
        return dialog_frame(app, "Spend Anima?", body, buttons)
