from fractions import Fraction

import pytest

from chancery.rules.errors import ChanceryError
from chancery.rules.odds import exact
from chancery.rules.warps import (
    PLAIN,
    Attempt,
    Cumulative,
    Pool,
    chance_by_round,
    chances_by_round,
    forecast,
    forecast_gain,
    gain,
    odds,
    success_chances,
)


@pytest.mark.parametrize(
    ("pool", "need", "chance"),
    [
        (Pool.of(4), 2, "11/27"),
        (Pool.of(5), 3, "17/81"),
        (Pool.of(4).with_six_only(), 1, "671/1296"),
        (Pool.of(0), 1, "0"),
        (Pool.of(0, 1), 1, "1"),
        (Pool.of(100), 100, f"1/{3**100}"),
    ],
)
def test_worked_checks(pool, need, chance):
    assert exact(odds(Attempt(PLAIN, (pool,), need)).success) == chance


def test_worked_contest():
    chances = odds(Attempt(PLAIN, (Pool.of(4),), against=Pool.of(3)))
    assert [exact(chance) for _, chance in chances.bands] == ["971/2187", "664/2187", "184/729"]
    assert (chances.tie, chances.failure) == (Fraction(664, 2187), Fraction(184, 729))


def test_what_help_would_add():
    assert gain(Attempt(PLAIN, (Pool.of(1),), need=2)) == (Fraction(1, 9), Fraction(1, 3))
    helped = forecast_gain(Cumulative(1), [Pool.of(1)])
    assert (helped.die.expected_rounds, helped.success.expected_rounds) == (Fraction(9, 5), 1)


def test_a_full_pool_still_shows_what_a_die_would_add():
    assert gain(Attempt(PLAIN, (Pool.of(100),), need=101)).die == Fraction(1, 3**101)


def test_a_group_past_the_limit_is_refused():
    with pytest.raises(ChanceryError, match="up to 100 dice together"):
        odds(Attempt(PLAIN, (Pool.of(60), Pool.of(60))))


@pytest.mark.parametrize("pool", [Pool.of(0), Pool.of(2, -2)])
def test_a_pool_that_cannot_score_never_finishes(pool):
    assert forecast(Cumulative(2), [pool]) == (0, None)
    assert chances_by_round(Cumulative(2), [pool]) == ((1, 0),)


def test_sure_successes_finish_on_a_known_round():
    assert forecast(Cumulative(5), [Pool.of(0, 2)]) == (1, 3)
    assert chances_by_round(Cumulative(5), [Pool.of(0, 2)]) == ((1, 0), (2, 0), (3, 1))


def test_one_six_only_die_toward_the_largest_goal():
    progress, pools = Cumulative(200), [Pool.of(1).with_six_only()]
    assert forecast(progress, pools) == (1, 1200)
    assert chance_by_round(progress, pools, 200) == Fraction(1, 6**200)
    chart = chances_by_round(progress, pools)
    assert len(chart) <= 12
    assert Fraction(99, 100) < chart[-1].chance < 1


def test_a_chart_ends_at_the_round_limit():
    progress, pools = Cumulative(40, limit=50), [Pool.of(2)]
    assert chances_by_round(progress, pools)[-1] == (50, forecast(progress, pools).chance)
    assert chance_by_round(progress, pools, 60) == forecast(progress, pools).chance


def test_a_finished_challenge_has_nothing_left_to_chance():
    progress = Cumulative(2, limit=1, contributors=("",))
    assert forecast(progress.add("", 2), [Pool.of(3)]) == (1, 0)
    assert forecast(progress.add("", 1), [Pool.of(3)]) == (0, None)


def test_a_fraction_of_any_length_can_be_written_out():
    assert exact(Fraction(7, 10**5000)) == "7/1" + "0" * 5000


def test_rounds_to_expect_at_the_limits_are_one_more_than_after_a_round():
    # Too large for icepool. With -98S a round gains 0, 1 or 2, which keeps this sum short.
    pools = [Pool.of(100, -98)]
    none, one, two = success_chances(*pools)
    now, after_one, after_two = (
        forecast(Cumulative(goal), pools).expected_rounds for goal in (200, 199, 198)
    )
    assert now == 1 + none * now + one * after_one + two * after_two
    # Far from the goal, each further success to find takes 3/100 of a round.
    far, nearer = (forecast(Cumulative(goal), [Pool.of(100)]).expected_rounds for goal in (200, 100))
    assert float(far - nearer) == pytest.approx(3, abs=0.05)
