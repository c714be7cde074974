"""The odds of the check on the roller: a figure and a chart beside Roll, and the rest in a dialog."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from htpy import Node

from chancery.campaign.warps.check import Adjustments
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.sides import name_of_side
from chancery.rules import warps
from chancery.rules.errors import ChanceryError
from chancery.rules.odds import exact, percent
from chancery.rules.warps import Attempt, Kind, Pool
from chancery.screens.core.app import App
from chancery.screens.roller.roll_bar import note, odds, odds_in_dialog
from chancery.screens.warps import charts
from chancery.screens.warps.forecast import Question, question_of
from chancery.screens.warps.roller import WarpsRoller, plan_of
from chancery.screens.widgets.parts import aside
from chancery.screens.widgets.rule_help import rule_help
from chancery.screens.widgets.tags import div, li, p, rendered, span, strong, ul

_REMEMBERED = 128
_LONGEST_FRACTION = 200


class Drawn(NamedTuple):
    """A check's chance, what it is the chance of, and its chart. A forecast has neither until it is ready."""

    chance: Fraction | None = None
    caption: str = ""
    chart: Node = None
    # In place of a chance, for a count.
    average: Node = None

    @property
    def button(self) -> Node:
        return self.average if self.chance is None else odds(self.chance, self.caption)

    @property
    def figure(self) -> Node:
        return self.average if self.chance is None else odds_in_dialog(self.chance, self.caption)


def draw(app: App, plan: Plan) -> Drawn:
    """Raises ChanceryError if the terms are unsound."""
    if plan.is_count:
        return _spread(plan.attempt().pools)
    if not plan.is_cumulative:
        return _chances(plan.attempt())
    question = question_of(plan)
    if WarpsRoller.of(app).forecaster.has_answer(question):
        return _forecast(question)
    return Drawn(chart=note("", "Working out the rounds…"))


def in_dialog(app: App) -> Node:
    """For a dialog that changes the pool, and covers the odds beside Roll."""
    plan = plan_of(app)
    try:
        drawn = Drawn(chart=aside(plan.missing)) if plan.missing else draw(app, plan)
    except ChanceryError as refusal:
        drawn = Drawn(chart=aside(str(refusal)))
    return div(".covered-odds")[drawn.figure, drawn.chart]


def in_full(app: App) -> Node:
    """The odds' own dialog: the exact fraction, and what one more die or success would add."""
    plan = plan_of(app)
    try:
        chance = None if plan.missing else draw(app, plan).chance
    except ChanceryError:
        chance = None
    if chance is None:
        return in_dialog(app)
    facts = _round_facts(question_of(plan)) if plan.is_cumulative else _facts(plan)
    fraction = exact(chance)
    is_boosted = (
        plan.is_cumulative and plan.adjustments._replace(determined=False, waived=False) != Adjustments()
    )
    return [
        in_dialog(app),
        ul(".facts")[[li[f"{name}: ", strong[value]] for name, value in facts]],
        is_boosted and aside("These odds suppose this roll’s bonuses and help in every round."),
        div(".row.apart")[
            p(".aside.fraction")[len(fraction) <= _LONGEST_FRACTION and f"Exactly {fraction}"],
            rule_help("odds", "the odds"),
        ],
    ]


@lru_cache(maxsize=_REMEMBERED)
def _chances(attempt: Attempt) -> Drawn:
    chances = warps.odds(attempt)
    caption = "to win" if attempt.kind is Kind.CONTEST else "to succeed"
    return Drawn(chances.success, caption, rendered(charts.bands(chances.bands)))


@lru_cache(maxsize=_REMEMBERED)
def _spread(pools: tuple[Pool, ...]) -> Drawn:
    average = p(".odds")[strong[f"{float(warps.expected_successes(*pools)):.1f}"], " ", span["on average"]]
    return Drawn(chart=rendered(charts.spread(warps.success_chances(*pools))), average=rendered(average))


def _facts(plan: Plan) -> list[tuple[str, str]]:
    attempt = plan.attempt()
    gain = warps.gain(attempt)
    facts = [("One more die", _added(gain.die)), ("One more success", _added(gain.success))]
    if attempt.kind is Kind.COMPARISON and len(attempt.pools) > 1:
        for spec, own in zip(plan.ours(), warps.finder_odds(attempt), strict=True):
            facts.append((f"{name_of_side(plan.state, spec)} has the best roll", percent(own.finds)))
    return facts


def _added(gain: Fraction) -> str:
    figure = percent(abs(gain))
    return figure if figure.startswith("<") else f"{'−' if gain < 0 else '+'}{figure}"


@lru_cache(maxsize=_REMEMBERED)
def _forecast(question: Question) -> Drawn:
    progress, pools = question
    chance = warps.forecast(progress, pools).chance
    if progress.outcome:
        return Drawn(chance, "already over")
    chart = rendered(charts.rounds(warps.chances_by_round(progress, pools)))
    if progress.need:
        return Drawn(warps.odds(Attempt(warps.PLAIN, pools[:1], progress.need)).success, "to stay up", chart)
    return Drawn(chance, f"by round {progress.limit}" if progress.limit else "in the end", chart)


def _round_facts(question: Question) -> list[tuple[str, str]]:
    progress, pools = question
    if progress.outcome:
        return []
    ahead = warps.forecast(progress, pools)
    expected = "Expected, with no limit" if progress.limit else "Expected"
    facts = [
        (f"{expected}, from here" if progress.contributions else expected, _rounds(ahead.expected_rounds))
    ]
    for name, helped in zip(
        ("+1D a round", "+1S a round"), warps.forecast_gain(progress, pools), strict=True
    ):
        facts.append(
            (
                name,
                _added(helped.chance - ahead.chance) if progress.limit else _rounds(helped.expected_rounds),
            )
        )
    if progress.need:
        facts.append(("No slip at all", percent(warps.chance_without_failing(progress, pools))))
    return facts


def _rounds(expected: Fraction | None) -> str:
    if expected is None:
        return "it may never finish"
    return "over a million rounds" if expected > 10**6 else f"{float(expected):,.1f} rounds"
