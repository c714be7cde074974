"""The roller's picks for what the roll is up against: a need, dice, an opponent, a goal or nothing."""

from htpy import Node

from chancery.campaign.warps.check import Contest, Goal, Mode, Simulated, modes_offered
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.sides import BONUSES, DICE, key_of_side, name_of_side, pool_of
from chancery.campaign.warps.terms import LIMITS, NEEDS
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import COUNTED, EXERTIONS, GOALS, Difficulty, Kind, Measure
from chancery.rules.warps.difficulty import SIMULATED_DICE
from chancery.screens.core.actions import by_name, on, on_input
from chancery.screens.core.app import App
from chancery.screens.warps import picks
from chancery.screens.warps.controls import dial, signed
from chancery.screens.widgets.fields import text_input
from chancery.screens.widgets.parts import box, button, cached_html, group
from chancery.screens.widgets.tags import div, p, span

_MODES: dict[Mode, str] = {
    "need": "Difficulty",
    "simulate": "GM rolls",
    "contest": "Contest",
    "cumulative": "Cumulative",
    "count": "Just count",
}
_FEET_FORWARD = ("5", "10", "15", "20")
_FEET_UP = ("0.5", "1", "1.5", "2")


def draw(app: App, plan: Plan) -> Node:
    check, challenge = plan.check, plan.challenge
    has_distance = challenge.takes_feet and not isinstance(plan.opposition, Goal | Contest)
    against = _distance(check.feet, check.up, challenge.takes_direction) if has_distance else numbers(plan)
    return [_modes(modes_offered(challenge), plan.opposition.mode), box("against", against)]


@cached_html
def _modes(offered: tuple[Mode, ...], current: Mode) -> Node:
    # Turning to a count or from one leaves the challenge behind, so that way is always open.
    open_modes = tuple(_MODES) if current == "count" else (*offered, current, "count")
    buttons = [
        button(text, on(picks.mode, mode), pressed=mode == current, disabled=mode not in open_modes)
        for mode, text in _MODES.items()
    ]
    return group("How it is decided", "modes", buttons)


def numbers(plan: Plan) -> Node:
    """The need, the goal, the opponent, or what is being counted."""
    opposition, challenge = plan.opposition, plan.challenge
    if plan.is_count:
        return [_counted(plan.check.listed), counted_pool(plan)]
    if isinstance(opposition, Contest):
        return _opponent(plan, opposition)
    if isinstance(opposition, Goal):
        return [_scale(GOALS, plan.goal), dial("goal", "target", plan.goal, NEEDS), _limit(plan.limit)]
    if challenge.kind is Kind.GRADED:
        return p(".aside")["There is no number to reach: the successes themselves decide it."]
    if challenge.measure is Measure.FATIGUE_CANCELLED:
        need = dial("at stake", "target", plan.need, range(1, EXERTIONS[-1].successes + 1))
    else:
        need = dial("needed", "target", plan.need, NEEDS)
    controls = [_scale(challenge.scale, plan.need), plan.crossing is not None and _limit(plan.limit), need]
    if isinstance(opposition, Simulated):
        controls.append(
            _opposing_dice(plan.need * SIMULATED_DICE if opposition.dice is None else opposition.dice)
        )
    return controls


@cached_html
def _counted(current: str) -> Node:
    return [
        button(usual.name, on(picks.counted, usual.id), "step", pressed=usual.id == current)
        for usual in COUNTED
    ]


def counted_pool(plan: Plan) -> Node:
    """A character's choices in a count: plain dice for want of stats, or a stat with no extra die."""
    if plan.sheet and plan.takes_dice:
        dice = plan.draft.guest_dice
        return dial("dice", "guest-dice", dice or 0, DICE, "?" if dice is None else f"{dice}D")
    has_die = plan.has_extra_die
    return has_die is not None and button(
        "No +1D", on(picks.extra_die, not has_die), "step", pressed=not has_die
    )


@cached_html
def _scale(scale: tuple[Difficulty, ...], current: int) -> Node:
    return [
        button(name, on(picks.number, "target", count), "step", note=f"{count}S", pressed=count == current)
        for name, count in scale
    ]


def _limit(limit: int | None) -> Node:
    return dial("round limit", "limit", limit or 0, range(LIMITS.stop), "" if limit else "No")


def _opposing_dice(dice: int) -> Node:
    return dial("opposing dice", "opposing-dice", dice, DICE, f"{dice}D")


def _opponent(plan: Plan, contest: Contest) -> Node:
    choose = by_name("warps.opponents:choose")
    if plan.opponent_fault:
        return button("Pick an opponent", choose, "step", note=plan.opponent_fault)
    theirs = plan.theirs() or {}
    text, note = "Pick an opponent", "or just set their dice"
    if key_of_side(theirs):
        text = f"Against {name_of_side(plan.state, theirs)}"
        try:
            note = " · ".join(filter(None, [theirs.get("check"), pool_of(theirs).notation]))
        except ChanceryError:
            note = "too many dice"
    adjust: Node
    if plan.rival:
        adjust = dial("their bonus", "their-bonus", contest.bonus, BONUSES, signed(contest.bonus, "D"))
    else:
        adjust = _opposing_dice(contest.dice)
    return [button(text, choose, "step", note=note, disabled=plan.defends), not plan.defends and adjust]


@cached_html
def _distance(typed: str, up: bool, has_direction: bool) -> Node:
    directions = [
        button("Forward", on(picks.direction, False), pressed=not up),
        button("Up", on(picks.direction, True), pressed=up),
    ]
    usual = [
        button(f"{feet} ft", on(picks.feet, feet), "step", pressed=feet == typed.strip())
        for feet in (_FEET_UP if up else _FEET_FORWARD)
    ]
    return [
        has_direction and group("Direction", "modes", directions),
        usual,
        text_input("Feet", "feet", typed, on_input(picks.feet), hint="Feet", mode="decimal", limit=20),
    ]


@cached_html
def space(is_same: bool) -> Node:
    question = "Are you in the same space as the target?"
    answers = [
        button("Yes", on(picks.space, True), pressed=is_same),
        button("No", on(picks.space, False), pressed=not is_same),
    ]
    return div(".question")[span[question], group(question, "modes", answers)]
