"""Passing a challenge or an investigation by Lore."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.last_odyssey import lore, picks
from chancery.campaign.last_odyssey.investigations import QUESTION_SIDES
from chancery.campaign.party import name_of
from chancery.rules.last_odyssey import LORE
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.typed_dice import Hand
from chancery.screens.last_odyssey.roller import plan_of, set_draft
from chancery.screens.roller.throws import announce, record_throw
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import text_field
from chancery.screens.widgets.keypad import real_dice, throw
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import p

_HANDS = (Hand("Questions", lore.QUESTION_DICE, QUESTION_SIDES),)


@dataclass
class LoreDialog(Dialog):
    """Passes the challenge on the roller."""

    lore: str = ""

    def draw(self, app: App) -> Node:
        plan, save = plan_of(app), on(self.save)
        what = f"“{plan.task}”" if plan.task else "the challenge"
        body = [
            p[f"{name_of(app.state, plan.character)} passes {what}."],
            text_field("Which Lore?", self.field(lambda form: form.lore), hint="Optional", enter=save),
            aside(LORE.advice),
        ]
        return dialog_frame(app, LORE.name, body, button("It succeeds", save, "primary", once=True))

    @action
    def save(self, app: App) -> None:
        plan = plan_of(app)
        app.thrown = app.record(lore.LORE, lore.for_challenge(plan, self.lore)).id
        set_draft(app, picks.after_roll(plan, app.thrown))
        announce(app, app.thrown)
        app.close()


@dataclass
class InvestigationLoreDialog(Dialog):
    """Passes an investigation, which leaves only its questions to roll."""

    character: str
    subject: str
    lore: str = ""

    def draw(self, app: App) -> Node:
        rolling = on(self.roll)
        body = [
            text_field("Which Lore?", self.field(lambda form: form.lore), hint="Optional"),
            aside("If the table agrees that it fits, the investigation succeeds with no d10."),
        ]
        buttons = [
            real_dice(rolling, _HANDS),
            button(f"Roll {lore.QUESTION_DICE}d6 for questions", rolling, "primary", once=True),
        ]
        return dialog_frame(app, LORE.name, body, buttons)

    @action
    def roll(self, app: App) -> None:
        [faces] = throw(app, _HANDS)
        record_throw(app, lore.LORE, lore.for_investigation(self.character, self.subject, faces, self.lore))
        app.close()
