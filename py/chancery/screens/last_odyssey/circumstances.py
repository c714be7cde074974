"""Circumstances: what is different about this roll, and what stays on the character."""

from dataclasses import dataclass
from itertools import islice

from htpy import Node

from chancery.campaign.last_odyssey import picks
from chancery.campaign.last_odyssey.characters import EDIT_CHARACTER, Edit, sheet_of
from chancery.campaign.last_odyssey.plan import Plan
from chancery.campaign.text import key_of
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.last_odyssey.controls import difficulties
from chancery.screens.last_odyssey.picks import modifier_for_this_check
from chancery.screens.last_odyssey.roller import draft_of, plan_of, set_draft
from chancery.screens.last_odyssey.suggestions import circumstances_used_lately
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import text_field
from chancery.screens.widgets.parts import aside, button, labelled
from chancery.screens.widgets.tags import div

_COMMON = ("burdened", "injured", "in the dark", "hurried", "well equipped")
_RECENT = 5


@action
def choose(app: App) -> None:
    app.open(CircumstanceDialog())


@dataclass
class CircumstanceDialog(Dialog):
    other: str = ""

    def draw(self, app: App) -> Node:
        plan, add = plan_of(app), on(self.add)
        chips = [
            button(name, on(toggle, name), pressed=name in plan.circumstances) for name in _offered(app, plan)
        ]
        body = [
            labelled("What is different this time?", "chips", chips),
            div(".row.entry")[
                text_field("Something else", self.field(lambda form: form.other), enter=add),
                button("Add", add),
            ],
            self._lasting(plan),
            difficulties(
                None if plan.needs_modifier else plan.unaided,
                lambda value: on(modifier_for_this_check, value),
            ),
            aside("The modifier is remembered for this circumstance. The plain ruling stays as it is."),
        ]
        return dialog_frame(app, "Circumstance", body, button("Done", on(self.done), "primary"))

    def _lasting(self, plan: Plan) -> Node:
        if plan.sheet is None or not plan.circumstances:
            return None
        carried = set(map(key_of, plan.sheet["circumstances"]))
        chips = [
            button(name, on(self.carry, name, key_of(name) not in carried), pressed=key_of(name) in carried)
            for name in plan.circumstances
        ]
        return labelled(f"Stays on {plan.sheet['name']} until removed", "chips", chips)

    @action
    def add(self, app: App) -> None:
        if self.other.replace(",", "").strip():
            set_draft(app, picks.with_circumstance(plan_of(app), self.other))
        self.other = ""

    @action
    def done(self, app: App) -> None:
        self.add(app)
        app.close()

    @action
    def carry(self, app: App, name: str, stays: bool) -> None:
        """Put a circumstance on the character or take it off. Either way it holds for this roll."""
        if stays:
            app.record(EDIT_CHARACTER, Edit(character=app.character, added={"circumstances": [name]}))
        else:
            take_off(app, app.character, name)
        set_draft(app, picks.after_carrying(draft_of(app), name, holds_now=not stays))


def _offered(app: App, plan: Plan) -> list[str]:
    variants = plan.ruling["calls"] if plan.ruling else []
    ruled = [name for variant in variants for name in variant.get("circumstances", ())]
    carried = plan.sheet["circumstances"] if plan.sheet else []
    lately = islice(circumstances_used_lately(app), _RECENT)
    return list(
        {key_of(name): name for name in (*_COMMON, *lately, *ruled, *carried, *plan.circumstances)}.values()
    )


@action
def toggle(app: App, name: str) -> None:
    plan = plan_of(app)
    change = picks.without_circumstance if name in plan.circumstances else picks.with_circumstance
    set_draft(app, change(plan, name))


@action
def take_off(app: App, character: str, name: str) -> None:
    """Take a lasting circumstance off a character, however it was spelled on each device."""
    carried = sheet_of(app.state, character)["circumstances"]
    if spellings := [spelling for spelling in carried if key_of(spelling) == key_of(name)]:
        app.record(EDIT_CHARACTER, Edit(character=character, removed={"circumstances": spellings}))
    if character == app.character:
        set_draft(app, picks.after_carrying(draft_of(app), name, holds_now=False))
