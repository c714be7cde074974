import pytest

from chancery.rules.errors import ChanceryError
from chancery.rules.warps import PLAIN, Cumulative


def test_successes_add_up_to_the_goal():
    progress = Cumulative(4, contributors=("Ash",)).add("Ash", 1).add("Ash", 0)
    assert (progress.total, progress.remaining, progress.round, progress.outcome) == (1, 3, 3, None)
    done = progress.add("Ash", 5)
    assert (done.outcome, done.round, done.band(PLAIN).name) == ("success", 3, "Finished")
    with pytest.raises(ChanceryError, match="already reached"):
        done.add("Ash", 1)


def test_a_round_waits_for_every_contributor():
    progress = Cumulative(6, contributors=("Ash", "Mira")).add("Mira", 1)
    assert (progress.round, progress.waiting) == (1, ("Ash",))
    assert progress.add("Ash", 1).round == progress.end_round().round == 2


def test_rolling_again_begins_the_next_round():
    progress = Cumulative(9).add("Ash", 1).add("Mira", 1).add("Ash", 1)
    assert (progress.round, progress.waiting) == (2, ("Mira",))
    assert progress.add("Mira", 0).round == 3


def test_the_limit_falls_only_when_everyone_has_had_the_last_round():
    last = Cumulative(4, limit=1, contributors=("Ash", "Mira")).add("Ash", 2)
    assert last.add("Mira", 2).outcome == "success"
    with pytest.raises(ChanceryError, match="Ash has already rolled in the last round"):
        last.add("Ash", 2)
    late = last.add("Mira", 1)
    assert (late.outcome, late.round, late.band(PLAIN).name) == ("failure", 1, "Out of time")
    with pytest.raises(ChanceryError, match="run out of rounds"):
        late.add("Ash", 1)


def test_a_group_roll_is_one_round():
    progress = Cumulative(9, contributors=("Ash",)).add_together([("Ash", 1), ("Mira", 2)])
    assert (progress.total, progress.round, progress.waiting) == (3, 2, ("Ash", "Mira"))


def test_a_crossing_gains_no_ground_on_a_failed_roll():
    crossing = Cumulative.crossing(18, need=2, who="Ash").add("Ash", 2).add("Ash", 1)
    assert (crossing.goal, crossing.feet_covered) == (4, 10)
    assert crossing.add("Ash", 3).feet_covered == 18


@pytest.mark.parametrize(
    ("progress", "message"), [(Cumulative(201), "goal"), (Cumulative(4, 0), "round limit")]
)
def test_a_goal_or_limit_out_of_range_is_refused(progress, message):
    with pytest.raises(ChanceryError, match=f"The {message} must be"):
        progress.add("Ash", 1)
