"""Starting from a challenge: the recent ones on the roller, and all of them, grouped, behind a tap."""

from dataclasses import dataclass
from itertools import chain

from htpy import Node

from chancery.campaign.warps import prepared
from chancery.campaign.warps.check import modes_of
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.rolls import ROLL
from chancery.campaign.warps.terms import BY_ID
from chancery.rules.warps import LISTED, PLAIN
from chancery.screens.core.actions import Action, action, by_name, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.memo import cached_while
from chancery.screens.roller import check
from chancery.screens.warps import picks
from chancery.screens.warps.roller import plan_of
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.parts import aside, button, labelled, link_button
from chancery.screens.widgets.rule_help import rule_help
from chancery.screens.widgets.tags import div

_RECENT = 4
_OPPONENTS = 2
_SAVED_SHOWN = 24
# What a campaign is offered until it has its own recent ones.
_FIRST = ("notice", "sneak", "social", "jump")


def chooser(plan: Plan) -> Node:
    """The way to every challenge, then the chosen one and its rule."""
    challenge = plan.challenge
    return [
        button("Challenges", on(_choose), picture="down", key="l"),
        challenge is not PLAIN and check.in_force(challenge.name, on(picks.plain)),
        plan.check.listed and rule_help("counting" if plan.is_count else challenge.id, challenge.name),
    ]


def offers(app: App, plan: Plan) -> Node:
    """Recent challenges and, for a check that could be a contest, the latest opponents."""
    may_face = not plan.rival and "contest" in modes_of(plan.challenge) and app.viewer.may("see-notebook")
    foes = _latest_opponents(app) if may_face and (plan.stats or plan.contest) else []
    chips = [check.offer(name, pick) for name, pick in _recent(app) if name != plan.challenge.name]
    return [[check.offer(f"Against {name}", on(picks.face, key)) for key, name in foes], chips[:_RECENT]]


@cached_while[App](lambda app: (app.campaign.version, app.role))
def _recent(app: App) -> list[tuple[str, Action]]:
    saved = prepared.challenges(app.state) if app.viewer.may("see-notebook") else []
    own = {challenge["own"]["name"]: on(picks.saved, challenge["key"]) for challenge in saved}
    found: dict[str, Action] = {}
    for roll in filter(ROLL.matches, app.campaign.newest()):
        if listed := roll.data.get("challenge"):
            found.setdefault(BY_ID[listed].name, on(picks.listed, listed))
        elif "own" in roll.data and (name := roll.data["own"]["name"]) in own:
            found.setdefault(name, own[name])
        if len(found) > _RECENT:
            break
    first = {BY_ID[listed].name: on(picks.listed, listed) for listed in _FIRST}
    return list((found | own | first | found).items())[: _RECENT + 1]


@cached_while[App](lambda app: app.campaign.version)
def _latest_opponents(app: App) -> list[tuple[str, str]]:
    """Keys and names: those faced lately first, then the others."""
    saved = {opponent["name"]: opponent["key"] for opponent in prepared.opponents(app.state)}
    rolls = filter(ROLL.matches, app.campaign.newest() if saved else ())
    faced = (name for roll in rolls if (name := roll.data.get("against", {}).get("name", "")) in saved)
    found: dict[str, str] = {}
    for name in chain(faced, saved):
        found[saved[name]] = name
        if len(found) == _OPPONENTS:
            break
    return list(found.items())


@action
def _choose(app: App) -> None:
    app.open(ChallengePicker())


@dataclass
class ChallengePicker(Dialog):
    def draw(self, app: App) -> Node:
        plan = plan_of(app)
        groups: dict[str, list[Node]] = {}
        for listed in LISTED:
            usual = " or ".join(usual.notation for usual in listed.checks[:2]) or "any check"
            choice = button(
                listed.name, on(picks.listed, listed.id), note=usual, pressed=listed.id == plan.check.listed
            )
            groups.setdefault(listed.group, []).append(choice)
        body = [
            plan.challenge.summary and aside(f"{plan.challenge.name}: {plan.challenge.summary}"),
            div(".challenges")[[labelled(name, "chips", choices) for name, choices in groups.items()]],
            app.viewer.may("see-notebook") and _own(app, plan),
        ]
        return dialog_frame(app, "Challenges", body)


def _own(app: App, plan: Plan) -> Node:
    saved = prepared.challenges(app.state)
    choices = [
        [
            button(
                challenge["own"]["name"],
                on(picks.saved, challenge["key"]),
                pressed=challenge["own"] == plan.check.custom,
            )
            for challenge in saved[:_SAVED_SHOWN]
        ],
        len(saved) > _SAVED_SHOWN and link_button(f"All {len(saved)}", "#/challenges"),
        button("Your own", by_name("warps.custom:make"), "quiet", picture="plus"),
    ]
    return labelled("The GM’s own", "chips", choices)
