"""Exact odds of a cumulative challenge, from where it stands."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, sqrt
from operator import mul
from typing import NamedTuple

from chancery.rules.dice import Outcome
from chancery.rules.errors import within
from chancery.rules.warps.chances import helped
from chancery.rules.warps.cumulative import Cumulative
from chancery.rules.warps.pool import Pool, check_pools
from chancery.rules.warps.ways import Throw, Ways, combined, product, quotient_term, throw_of, ways

CHART_POINTS = 12
# Exact fractions grow with every die rolled. Without penalties, this many dice see any goal through.
_CHART_DICE = 1800
_FARTHEST_DICE = 12_000


class RoundChance(NamedTuple):
    round: int
    chance: Fraction  # of having finished by the end of that round


class Forecast(NamedTuple):
    chance: Fraction  # of finishing within the limit, or at all if there is none
    expected_rounds: Fraction | None  # still to play, were there no limit; None if it may never finish


class ForecastGain(NamedTuple):
    """The forecast with one more die, or one more success, every round."""

    die: Forecast
    success: Forecast


class _Race(NamedTuple):
    """What is left of a cumulative challenge."""

    goal: int
    played: int  # rounds in which these pools roll no more
    opening: Throw  # the next round, less those who have rolled in it
    each_round: Throw


def forecast(progress: Cumulative, pools: Sequence[Pool]) -> Forecast:
    """The odds if each pool rolls once a round. A pool's `who` tells whether it has rolled in this one."""
    return _forecast(progress, _checked(progress, pools))


def forecast_gain(progress: Cumulative, pools: Sequence[Pool], place: int = 0) -> ForecastGain:
    return ForecastGain(*(_forecast(progress, more) for more in helped(_checked(progress, pools), place)))


def chance_by_round(progress: Cumulative, pools: Sequence[Pool], number: int) -> Fraction:
    """The chance of having finished by the end of that round. Nothing is gained past the limit."""
    race = _race(progress, _checked(progress, pools))
    within("The round", number, 1, race.played + _FARTHEST_DICE // _dice(pools))
    if progress.outcome is not None:
        return Fraction(progress.outcome is Outcome.SUCCESS and number >= progress.round)
    return _finished_within(race, min(number, progress.limit or number) - race.played)


def chances_by_round(progress: Cumulative, pools: Sequence[Pool]) -> tuple[RoundChance, ...]:
    """Up to twelve rounds for a chart: each one if they fit, or else evenly spaced.

    They run until finishing is all but certain, or to the limit if that is near or comes first.
    """
    race = _race(progress, _checked(progress, pools))
    if progress.outcome is not None:
        return (RoundChance(progress.round, Fraction(progress.outcome is Outcome.SUCCESS)),)
    farthest = max(CHART_POINTS, _CHART_DICE // _dice(pools))
    if progress.limit is None:
        rounds = min(farthest, _rounds_to_be_sure(race))
    elif (rounds := progress.limit - race.played) > CHART_POINTS:
        rounds = min(rounds, farthest, max(CHART_POINTS, _rounds_to_be_sure(race)))
    stride = max(1, ceil(rounds / CHART_POINTS))
    chart = []
    for count in (*range(stride, rounds, stride), rounds):
        chance = _finished_within(race, count, split=count // stride // 2 * stride)
        chart.append(RoundChance(race.played + count, chance))
        if chance == 1 or (progress.limit is None and chance > Fraction(995, 1000)):
            break
    return tuple(chart)


def chance_without_failing(progress: Cumulative, pools: Sequence[Pool]) -> Fraction:
    """The chance of reaching the goal before any roll misses the need, given all the rounds it takes.

    On a crossing where one slip is a fall, this is the chance of getting over.
    """
    race = _race(progress, _checked(progress, pools))
    if progress.outcome is not None or not progress.need:
        return _forecast(progress._replace(limit=progress.limit if progress.outcome else None), pools).chance
    opening = _passing(_next_to_roll(progress, pools), progress.need)
    each_round = _passing([pool._replace(determined=False) for pool in pools], progress.need)
    # It is lost in the opening round, or in a later one that was still needed.
    top, bottom = _later_rounds(race, opening, each_round)
    weight = race.each_round.weight
    lost_later = Fraction(top * (weight - sum(each_round)), bottom * weight)
    return Fraction(sum(opening), race.opening.weight) - lost_later


def _checked(progress: Cumulative, pools: Sequence[Pool]) -> tuple[Pool, ...]:
    progress.checked()
    return check_pools(pools, together=True)


def _dice(pools: Sequence[Pool]) -> int:
    return max(1, sum(pool.own_dice for pool in pools))


def _next_to_roll(progress: Cumulative, pools: Sequence[Pool]) -> Sequence[Pool]:
    rolled = progress.rolled
    return [pool for pool in pools if pool.who not in rolled] or pools


def _race(progress: Cumulative, pools: Sequence[Pool]) -> _Race:
    """Determination is paid check by check, so it counts for a pool's next roll only."""
    rolled = progress.rolled
    return _Race(
        progress.remaining,
        progress.rounds_ended + all(pool.who in rolled for pool in pools),
        combined(*(throw_of(pool, progress.need) for pool in _next_to_roll(progress, pools))),
        combined(*(throw_of(pool._replace(determined=False), progress.need) for pool in pools)),
    )


def _forecast(progress: Cumulative, pools: Sequence[Pool]) -> Forecast:
    if progress.outcome is not None:
        return Forecast(Fraction(1), Fraction(0)) if not progress.remaining else Forecast(Fraction(0), None)
    race = _race(progress, pools)
    if progress.limit is not None:
        chance = _finished_within(race, progress.limit - race.played)
    else:
        chance = Fraction(1) if race.each_round.most else _finished_within(race, 1)
    return Forecast(chance, _expected_rounds(race))


@lru_cache(maxsize=64)
def _finished_within(race: _Race, rounds: int, split: int | None = None) -> Fraction:
    if rounds < 1:
        return Fraction(0)
    if race.opening == race.each_round:
        whole = race.each_round.repeated(rounds)
    else:
        whole = combined(race.opening, race.each_round.repeated(rounds - 1))
    if whole.most < race.goal:
        return Fraction(0)
    if all(len(part) == 2 for part, _ in whole.parts):
        short = sum(ways(whole, race.goal))
    else:
        # A penalised pool is slow to count, so its rounds are taken in two halves, which have
        # shorter numbers and serve a chart's other points too.
        split = rounds // 2 if split is None else split
        early = combined(race.opening, race.each_round.repeated(rounds - 1 - split))
        at_most = list(accumulate(ways(race.each_round.repeated(split), race.goal)))
        at_most += at_most[-1:] * (race.goal - len(at_most))
        short = sum(map(mul, ways(early, race.goal), reversed(at_most)))
    weight = whole.weight
    return Fraction(weight - short, weight)


@lru_cache(maxsize=32)
def _expected_rounds(race: _Race) -> Fraction | None:
    if not race.each_round.most:
        return Fraction(1) if race.opening.sure >= race.goal else None
    top, bottom = _later_rounds(race, ways(race.opening, race.goal), ways(race.each_round, race.goal))
    return Fraction(top + bottom, bottom)


def _later_rounds(race: _Race, opening: Ways, each_round: Ways) -> tuple[int, int]:
    """The rounds to expect after the opening one, as a numerator and a denominator.

    Each is played if the total is still short, so this sums the chances of being short after
    1, 2, 3… rounds: the terms below the goal of opening / (1 - each_round).
    """
    weight = race.each_round.weight
    short = list(accumulate((opening + (0,) * race.goal)[: race.goal]))
    stalled = [weight - each_round[0], *(-count for count in each_round[1 : race.goal])]
    top, bottom = quotient_term(short, stalled, race.goal - 1)
    return top * weight, bottom * race.opening.weight


def _passing(pools: Sequence[Pool], need: int) -> Ways:
    """The ways to each total in which no roll misses the need."""
    total: Ways = (1,)
    for pool in pools:
        total = product(total, (0, *ways(throw_of(pool, need))[1:]))
    return total


def _rounds_to_be_sure(race: _Race) -> int:
    """Roughly when finishing is all but certain. This only frames the chart, so floats will do."""
    weight = race.each_round.weight
    chances = [count / weight for count in ways(race.each_round)]
    mean = sum(count * chance for count, chance in enumerate(chances))
    if not mean:
        return 1
    variance = sum((count - mean) ** 2 * chance for count, chance in enumerate(chances))
    rounds = race.goal / mean
    return ceil(rounds + 3 * sqrt(rounds * variance) / mean) + 1
