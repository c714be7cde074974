"""Roll, and what stands beside it: the odds, and anything in the way of rolling."""

from htpy import Node

from chancery.campaign.party import name_of
from chancery.campaign.warps import cumulative, roll_builder, shared_rolls
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.rolls import ROLL
from chancery.campaign.warps.terms import title_of
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import on
from chancery.screens.core.app import App
from chancery.screens.core.typed_dice import Hand
from chancery.screens.core.wording import listed, shortened
from chancery.screens.roller import everyone
from chancery.screens.roller.roll_bar import frame, note, question, roll_controls
from chancery.screens.roller.throws import record_throw
from chancery.screens.warps import odds, ongoing, picks, terms
from chancery.screens.warps.controls import own_stats
from chancery.screens.warps.describe import goal_words
from chancery.screens.warps.roller import hands_of, plan_of, set_draft
from chancery.screens.widgets.keypad import throw
from chancery.screens.widgets.parts import button
from chancery.screens.widgets.tags import span, strong

_TITLE_IN_A_NOTE = 24


def roll(app: App) -> None:
    plan = plan_of(app)
    rolled = roll_builder.build_roll(plan, throw(app, hands_of(roll_builder.handfuls(plan))))
    ongoing.save_change(app)
    record_throw(app, ROLL, rolled, app.answering)
    draft = roll_builder.draft_after(plan, rolled)
    # An embed has only its link's check, so a stat that is tapped there must not begin another.
    set_draft(app, draft._replace(stage="filled") if app.embedded else draft)


def hands(app: App) -> list[Hand]:
    try:
        return hands_of(roll_builder.handfuls(plan_of(app)))
    except ChanceryError:
        return []


def draw(app: App) -> Node:
    plan = plan_of(app)
    if app.party:
        is_unwaived = plan.check.expertise and not plan.adjustments.waived
        waive = is_unwaived and button("Waive the expertise", on(picks.waive, True))
        return everyone.roll_bar(app, way_on=waive)
    chances, thrown = odds.Drawn(), list[Hand]()
    try:
        if plan.missing:
            remark = note("", plan.missing)
        else:
            chances = odds.draw(app, plan)
            thrown = hands_of(roll_builder.handfuls(plan))
            remark = _where_it_goes(app, plan) if plan.is_cumulative else _who_is_to_come(plan)
    except ChanceryError as refusal:
        words = span(role="alert", data_testid="problem")[str(refusal)]
        remark = question("warning", words, _way_on(app, plan))
    first = _unsettled(app, plan) if app.embedded else _invitation(app, plan)
    return frame(
        [first, remark, chances.chart],
        chances.button,
        roll_controls(app, thrown, bool(thrown), "Roll my side" if plan.is_apart else "Roll"),
    )


def _way_on(app: App, plan: Plan) -> Node:
    """A button that lifts what forbids the roll, where there is one."""
    may_rule = app.viewer.may("rule")
    try:
        plan.require_expertise()
    except ChanceryError:
        return may_rule and button("Waive the expertise", on(picks.waive, True))
    target = plan.sound_target
    if target and target.change:
        return _change_buttons(may_rule)
    if target and target.tally["rolled"]:
        return ongoing.end_round_button(app, target.key)
    return None


def _change_buttons(may_rule: bool) -> Node:
    return [
        may_rule and button("Save the change", on(ongoing.save_change), once=True),
        button("Start another", on(ongoing.start_another)),
    ]


def _quoted(tally: cumulative.Tally) -> str:
    return f"“{shortened(cumulative.title_of_tally(tally), _TITLE_IN_A_NOTE)}”"


def _where_it_goes(app: App, plan: Plan) -> Node:
    """The cumulative challenge that the roll adds to, changes, or might seem to go on with."""
    target = plan.target
    if target.change:
        earlier = cumulative.open_tally(plan.state, target.key)
        is_renamed = cumulative.title_of_tally(earlier) != cumulative.title_of_tally(target.tally)
        now = goal_words(target.tally["terms"])
        becomes = f"{_quoted(target.tally)}, {now}" if is_renamed else now
        words = f"Rolling changes {_quoted(earlier)} to {becomes}."
        return question("edit", words, _change_buttons(True))
    if target.namesake:
        tally = cumulative.open_tally(plan.state, target.namesake)
        words = f"{_quoted(tally)} is under way on other terms. Rolling starts another."
        answers = [
            button("Continue that one", on(ongoing.resume, target.namesake)),
            plan.viewer.may("rule") and button("Change that one", on(ongoing.change, target.namesake)),
        ]
        return question("open", words, answers)
    if target.ended:
        return note("", f"{_quoted(target.ended)} is over. Rolling starts another.")
    if not target.tally["last"]:
        return None
    has_rounds = bool(target.tally["rolled"] or plan.limit)
    ways = [
        has_rounds and ongoing.end_round_button(app, target.key),
        button("Start another", on(ongoing.start_another)),
    ]
    return question("open", ongoing.how_far(app.state, target.tally), ways)


def _who_is_to_come(plan: Plan) -> Node:
    if not plan.is_apart:
        return None
    seats = [plan.rival] if plan.faces_member else plan.partners
    coming = [
        name_of(plan.state, seat) for seat in seats if not plan.shared or seat not in plan.shared["sides"]
    ]
    words = (
        f"{listed(coming)} will roll on their own device." if coming else "Yours is the last roll to come."
    )
    return note("table", words)


def _unsettled(app: App, plan: Plan) -> Node:
    """An embed draws no picks, so what its link leaves open is asked here."""
    lacks_stats = bool(plan.sheet) and "check" not in app.link and len(plan.challenge.checks) != 1
    return [
        terms.counted_pool(plan) if plan.takes_dice else lacks_stats and own_stats(plan),
        plan.challenge.same_space and terms.space(plan.check.same_space),
    ]


def _invitation(app: App, plan: Plan) -> Node:
    """A shared roll that waits for this character, and is not on the roller."""
    for key, shared in shared_rolls.waiting(app.state):
        is_on_roller = plan.is_seated and key == plan.check.join
        if plan.character in shared_rolls.awaited(app.state, shared) and not is_on_roller:
            names = listed(name_of(app.state, seat) for seat in shared["sides"])
            title = title_of(shared["terms"]) or ("a contest" if "rival" in shared else "a shared attempt")
            words: Node = [f"{names} rolled for ", strong[title], ". Your side is next."]
            return question(
                "call", words, button("Take it up", on(ongoing.take_seat, key, plan.character), "primary")
            )
    return None
