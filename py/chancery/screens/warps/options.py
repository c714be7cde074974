"""What waits one tap behind the roller: bonuses, other people, 6 Only and expertise."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.sides import DICE, SUCCESSES
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.history import secrecy
from chancery.screens.roller.roll_bar import share_button
from chancery.screens.warps import helpers, odds, picks, pool, terms
from chancery.screens.warps.character import six_only_switch
from chancery.screens.warps.controls import dial, own_stats
from chancery.screens.warps.roller import plan_of
from chancery.screens.widgets.dialogs import dialog_frame, done_button
from chancery.screens.widgets.parts import button, labelled
from chancery.screens.widgets.rule_help import rule_help
from chancery.screens.widgets.tags import div


@action
def begin(app: App) -> None:
    app.open(OptionsDialog())


@dataclass
class OptionsDialog(Dialog):
    def draw(self, app: App) -> Node:
        plan = plan_of(app)
        adjustments, determined = plan.adjustments, plan.adjustments.determined
        changes = [
            pool.bonuses(adjustments.bonus_dice, adjustments.bonus_successes),
            button("Determination +2D", on(picks.determination, not determined), pressed=determined),
            dial(
                "6 Only, this roll", "six-only", adjustments.six_only, SUCCESSES, f"×{adjustments.six_only}"
            ),
            plan.sheet and six_only_switch(plan.sheet),
        ]
        tools = [
            button("Helpers", on(helpers.open_help), picture="plus"),
            not plan.crossing and button("Together", on(helpers.open_together), picture="table"),
            button("Expertise", on(helpers.open_expertise), picture="book"),
            secrecy.switch(app),
            share_button(app),
        ]
        body = [
            not app.party and odds.in_dialog(app),
            not plan.sheet and (plan.counts_plain_dice or not app.party) and _guest(plan),
            div(".pool")[pool.sources(app, plan), rule_help("pool", "the pool")],
            div(".row")[changes],
            plan.challenge.takes_feet and labelled("Difficulty", "against", terms.numbers(plan)),
            div(".menu-grid")[tools],
        ]
        return dialog_frame(app, "Options for this check", body, done_button())


def _guest(plan: Plan) -> Node:
    """A guest has no scores, but the check's stats name the roll and serve any character who joins it."""
    dice = plan.draft.guest_dice
    return [
        div(".row")[dial("guest’s dice", "guest-dice", dice or 0, DICE, "?" if dice is None else f"{dice}D")],
        own_stats(plan),
    ]
