"""Calling for a check, rolling it for the party, and answering a call."""

from collections.abc import Sequence

from htpy import Node

from chancery.campaign.events import AnyEvent, Entry
from chancery.campaign.text import LINE_LENGTH
from chancery.campaign.warps import calls, party_roll
from chancery.campaign.warps import draft as drafts
from chancery.campaign.warps.calls import CALL, Call
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.rolls import ROLL
from chancery.campaign.warps.sides import pool_of, roll_of
from chancery.campaign.warps.terms import title_of
from chancery.rules import warps
from chancery.screens.core.app import App
from chancery.screens.core.game import Calls, Proposal, Prospect
from chancery.screens.roller.throws import record_party_roll
from chancery.screens.warps import ongoing, result
from chancery.screens.warps.describe import resolution_of
from chancery.screens.warps.link_writer import gist
from chancery.screens.warps.roller import WarpsRoller, draft_of, hands_of, is_being_typed, plan_of, set_draft
from chancery.screens.widgets.keypad import throw
from chancery.screens.widgets.tags import small, strong


def _call_for(app: App, characters: Sequence[str], at_once: bool) -> tuple[Call, dict[str, str], list[Plan]]:
    """The call, titled as the roller words it, who is left out, and the plans that would answer it."""
    call, left_out = calls.propose(plan_of(app), characters, at_once)
    plans = calls.plans_for(app.state, call)
    for plan in plans:
        if not plan.is_cumulative or at_once:
            plan.require_allowed()
    title = " · ".join(filter(None, [title_of(plans[0].terms()), gist(plans[0])]))
    call["title"] = title[:LINE_LENGTH].rstrip() or "A count"
    return call, left_out, plans


def _propose(app: App, characters: Sequence[str], at_once: bool) -> Proposal:
    call, left_out, plans = _call_for(app, characters, at_once)
    prospects = [prospect for plan in plans for prospect in _prospects(plan)]
    hands = hands_of(party_roll.handfuls(plans)) if at_once else []
    is_together = call.get("together", False) and not plans[0].faces_member
    return Proposal(call["title"], prospects, left_out, hands, is_together)


def _prospects(plan: Plan) -> list[Prospect]:
    chance = None if plan.is_cumulative or plan.is_count else warps.odds(plan.attempt()).success
    pools = [plan.own()] if plan.is_apart else plan.ours()
    return [
        Prospect(spec["character"], pool_of(spec).notation, chance) for spec in pools if "character" in spec
    ]


def _send(app: App, characters: Sequence[str]) -> None:
    call, _, _ = _call_for(app, characters, at_once=False)
    ongoing.save_change(app)
    app.record(CALL, call)
    _move_on(app, call)


def _roll(app: App, characters: Sequence[str]) -> None:
    ongoing.save_change(app)
    call, _, plans = _call_for(app, characters, at_once=True)
    rolls = party_roll.build_rolls(plans, throw(app, hands_of(party_roll.handfuls(plans))))
    record_party_roll(app, call, ROLL, rolls)
    _move_on(app, call)


def _move_on(app: App, call: Call) -> None:
    """The check stays on the roller as after a roll, bound to any goal that the call is toward."""
    plan = plan_of(app)
    draft = drafts.after_roll(plan.draft, calls.check_of_call(call).join if plan.is_cumulative else "")
    set_draft(app, draft._replace(stage="filled") if app.embedded else draft)


def _take_up(app: App, call: AnyEvent) -> None:
    draft = calls.draft_for(CALL.data_of(call), app.character)
    roller = WarpsRoller.of(app)
    roller.draft, roller.seat_offered = draft, draft.check.join


def _is_answer(app: App, call: AnyEvent) -> bool:
    return calls.is_answer(plan_of(app), CALL.data_of(call))


def _clear(app: App) -> None:
    set_draft(app, drafts.cleared(draft_of(app)))


def _figure(app: App, entry: Entry) -> Node:
    roll = roll_of(resolution_of(app.state, entry).rolled.sides[0])
    return [strong[f"{roll.successes}S"], " ", small[" ".join(map(str, roll.faces))]]


CALLS = Calls(
    propose=_propose,
    send=_send,
    roll=_roll,
    take_up=_take_up,
    is_answer=_is_answer,
    owes=calls.owes,
    clear=_clear,
    is_being_typed=is_being_typed,
    figure=_figure,
    first_follow_up=result.first_follow_up,
)
