"""Spending Determination after a roll: both forms side by side, each with its chance."""

from dataclasses import dataclass
from fractions import Fraction

from htpy import Node

from chancery.campaign.events import Entry
from chancery.campaign.warps.follow_ups import Form
from chancery.campaign.warps.resolution import determination_chances
from chancery.campaign.warps.roll_builder import determination_handfuls
from chancery.campaign.warps.sides import name_of_side, roll_of
from chancery.rules.errors import ChanceryError
from chancery.rules.odds import percent
from chancery.rules.warps import DETERMINATION_COST
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.history.log import entry_of
from chancery.screens.warps import result, tray
from chancery.screens.warps.describe import resolution_of
from chancery.screens.warps.roller import hands_of
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import options
from chancery.screens.widgets.keypad import real_dice
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div, h3, p, section, strong

_FORMS: dict[Form, tuple[str, str]] = {
    "reroll": ("Reroll", "Roll the check again, then choose which result stands."),
    "extra": ("Add 2D", "Two more dice, on which a 5 counts even under 6 Only."),
}


@action
def begin(app: App, event_id: str) -> None:
    app.open(DeterminationDialog(event_id, min(_able(app, entry_of(app, event_id)))))


def _able(app: App, entry: Entry) -> dict[int, str]:
    """The names of the sides that can still spend it from this device, by place."""
    able = {
        place: name_of_side(app.state, side)
        for place, side in result.spenders(app, entry).items()
        if not roll_of(side).determination_spent
    }
    if not able:
        raise ChanceryError("Determination can be spent only once on a check.")
    return able


@dataclass
class DeterminationDialog(Dialog):
    event_id: str
    # Whose it is: a place among everyone who rolled.
    place: int

    def draw(self, app: App) -> Node:
        entry = entry_of(app, self.event_id)
        able = _able(app, entry)
        place = self.place if self.place in able else min(able)
        chances = determination_chances(resolution_of(app.state, entry), place)
        body = [
            div(".tray.small")[tray.dice(app, entry)],
            len(able) > 1 and options("Whose", self.field(lambda form: form.place), able.items()),
            div(".forms")[
                _form(entry, place, "reroll", chances.reroll, chances.aim),
                _form(entry, place, "extra", chances.extra_dice, chances.aim),
            ],
            aside(f"Once a check. Pay for it on the character’s sheet: {DETERMINATION_COST}."),
        ]
        return dialog_frame(app, "Determination", body)


def _form(entry: Entry, place: int, form: Form, chance: Fraction, aim: str) -> Node:
    name, effect = _FORMS[form]
    spend = on(result.determine, entry.event.id, place, form)
    return section(".card", aria_label=name)[
        h3[name],
        p[effect],
        p(".odds")[strong[percent(chance)], " ", aim],
        div(".row")[
            button(name, spend, "primary", picture="die", once=True),
            real_dice(spend, hands_of(determination_handfuls(entry, place, form))),
        ],
    ]
