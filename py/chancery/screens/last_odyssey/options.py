"""What waits one tap behind the roller: the obstacle, the goal, and the less common tools."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.last_odyssey.obstacles import failures, open_named
from chancery.campaign.last_odyssey.picks import TextField, switchable_obstacle
from chancery.campaign.last_odyssey.plan import Plan
from chancery.campaign.text import LINE_LENGTH
from chancery.screens.core.actions import on, on_input_of
from chancery.screens.core.app import App, Dialog
from chancery.screens.history import secrecy
from chancery.screens.last_odyssey import aid, barred, circumstances, investigation, picks, suggestions
from chancery.screens.last_odyssey.controls import guest_scores
from chancery.screens.last_odyssey.roller import plan_of
from chancery.screens.roller.roll_bar import share_button
from chancery.screens.widgets.dialogs import dialog_frame, done_button, opens
from chancery.screens.widgets.fields import text_input
from chancery.screens.widgets.parts import button, group
from chancery.screens.widgets.rule_help import rule_help
from chancery.screens.widgets.tags import div

_HINTS: dict[TextField, str] = {
    "task": "What do they try?",
    "obstacle": "What is in the way?",
    "goal": "What do they hope for?",
}


@dataclass
class OptionsDialog(Dialog):
    def draw(self, app: App) -> Node:
        plan, may_rule = plan_of(app), app.viewer.may("rule")
        tools = [
            common_tools(),
            button("Investigate", on(investigation.begin), picture="search"),
            may_rule and button("Not a challenge", opens(barred.BarDialog()), picture="barred"),
            secrecy.switch(app),
            share_button(app),
        ]
        body = [
            div(".menu-grid")[tools],
            not plan.sheet and not app.party and guest_scores(plan.attribute, plan.score),
            _with_offers(app, "obstacle", plan.draft.obstacle),
            may_rule
            and plan.place
            and div(".row")[_facing(plan), _which_obstacle(plan), rule_help("failure", "obstacles")],
            _with_offers(app, "goal", plan.draft.goal),
        ]
        return dialog_frame(app, "Options for this check", body, done_button())


def common_tools(style: str = "") -> Node:
    return [
        button("Circumstance", on(circumstances.choose), style, picture="warning"),
        button("Aid", on(aid.begin), style, picture="table"),
    ]


def field(name: TextField, value: str) -> Node:
    return text_input(
        name.title(), name, value, on_input_of(picks.write, name), hint=_HINTS[name], limit=LINE_LENGTH
    )


def _with_offers(app: App, name: TextField, value: str) -> Node:
    offers = suggestions.offers(app, name)
    return div(".stack")[field(name, value), bool(offers) and group(f"Earlier {name}s", "shelf", offers)]


def _facing(plan: Plan) -> Node:
    is_overcome = plan.obstacle is None and switchable_obstacle(plan) is not None
    each = plan.each and not is_overcome
    choices = [
        button(
            "Overcome for all" if is_overcome else "Shared obstacle",
            on(picks.face_it, False),
            pressed=not each,
        ),
        button("Each for themselves", on(picks.face_it, True), pressed=each),
    ]
    return group("Who must get past it", "modes", choices)


def _which_obstacle(plan: Plan) -> Node:
    """Switches between the known obstacle of this name and a second one."""
    if plan.obstacle is None and open_named(plan.state, plan.place):
        return button("The same obstacle after all", on(picks.same_one))
    known = switchable_obstacle(plan)
    if known and not plan.closed and (known["named"] or failures(known)):
        return button("Not the same obstacle", on(picks.different_one))
    return None
