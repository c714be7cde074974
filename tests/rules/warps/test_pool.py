import pytest

from chancery.rules.errors import ChanceryError
from chancery.rules.warps import Pool, Roll, Stat, read_check

STATS = {Stat.STRENGTH: 2, Stat.AGILITY: 1, Stat.CHARISMA: 0}


def pool_for(check):
    return Pool.for_check(read_check(check), STATS)


def test_each_die_knows_where_it_came_from():
    pool = pool_for("Str+Agl").with_helper("Mira", dice=1, successes=1).with_bonus(2).with_bonus(-1)
    names = [source.name for source in pool.with_determination().die_sources]
    assert names == ["Str", "Str", "Agl", "Mira", "Bonus", "Determination", "Determination"]
    assert [source.notation for source in pool.parts] == ["2D", "1D", "1S+1D", "2D", "−1D"]


def test_a_stat_of_zero_still_rolls_its_one_die():
    assert pool_for("Cha+1D").dice == 1


@pytest.mark.parametrize(
    ("pool", "notation"),
    [
        (Pool.of(3, 1), "1S+3D"),
        (Pool.of(4, -1), "4D−1S"),
        (Pool.of(0, 2), "2S"),
        (Pool.of(1).with_bonus(-3), "0D"),
        (Pool.of(4).with_six_only(), "4D (6 Only)"),
        (Pool.of(4).with_six_only().with_six_only(2), "4D−2S (6 Only)"),
        (Pool.of(4).with_determination(), "6D"),
        (Pool.of(4).with_six_only().with_determination(), "4D (6 Only) +2D"),
    ],
)
def test_a_pool_reads_in_the_games_notation(pool, notation):
    assert pool.notation == notation


@pytest.mark.parametrize(
    ("pool", "successes"),
    [
        (Pool.of(6), 2),
        (Pool.of(6, 1), 3),
        (Pool.of(6, -3), 0),
        (Pool.of(6).with_six_only(), 1),
        (Pool.of(6).with_six_only(2), 0),
        (Pool.of(6, 2).with_six_only(2), 2),
    ],
)
def test_successes_on_one_of_each_face(pool, successes):
    assert Roll.of(pool, [1, 2, 3, 4, 5, 6]).successes == successes


def test_an_empty_pool_keeps_its_automatic_successes():
    assert Roll.of(Pool.of(2, 1).with_bonus(-5), []).successes == 1


def test_determinations_dice_ignore_six_only_before_or_after_the_roll():
    pool = Pool.of(2).with_six_only()
    after = Roll.of(pool, [5, 6]).with_extra_dice([5, 4])
    assert [die.success for die in after.dice] == [False, True, True, False]
    assert after == Roll.of(pool.with_determination(), [5, 6, 5, 4])


def test_determination_adds_two_dice_to_a_pool_penalised_past_empty():
    assert Pool.of(1).with_bonus(-4).with_determination().dice == 2


def test_the_better_of_a_reroll_stands_until_the_player_chooses_the_other():
    roll = Roll.of(Pool.of(2), [5, 1])
    assert roll.with_reroll([6, 6]).faces == (6, 6)
    worse = roll.with_reroll([1, 2])
    assert (worse.faces, worse.set_aside) == ((5, 1), (1, 2))
    assert worse.swapped().successes == 0
    with pytest.raises(ChanceryError, match="not rerolled"):
        roll.swapped()


@pytest.mark.parametrize("first", [Roll.with_reroll, Roll.with_extra_dice])
@pytest.mark.parametrize("second", [Roll.with_reroll, Roll.with_extra_dice])
def test_determination_is_spent_once_a_check(first, second):
    spent = first(Roll.of(Pool.of(2), [1, 1]), [2, 2])
    with pytest.raises(ChanceryError, match="only once"):
        second(spent, [6, 6])


def test_a_correction_keeps_the_dice():
    roll = Roll.of(Pool.of(3), [5, 6, 1]).with_extra_dice([5, 2])
    assert roll.corrected(Pool.of(3).with_six_only()).successes == 2
    assert roll.corrected(Pool.of(1)).faces == (5, 5, 2)
    assert roll.corrected(Pool.of(4), [3]).faces == (5, 6, 1, 3, 5, 2)


def test_a_correction_after_a_reroll_adds_to_both_results():
    roll = Roll.of(Pool.of(1), [1]).with_reroll([6])
    assert roll.dice_to_correct(Pool.of(2)) == 2
    corrected = roll.corrected(Pool.of(2), [3, 4])
    assert (corrected.faces, corrected.set_aside) == ((6, 3), (1, 4))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Pool.of(101), "from 0 to 100"),
        (lambda: Pool.of(100).with_helper("Mira", 1), "up to 100 dice, and this one has 101"),
        (lambda: Pool.of(1).with_helper("Mira", -1), "helper’s dice"),
        (lambda: Pool.of(1, 101), "automatic successes"),
        (lambda: pool_for("Str+Dex"), "needs a value for Dexterity"),
        (lambda: Pool.for_check(read_check("Str+1D"), {Stat.STRENGTH: 13}), "Strength must be"),
        (lambda: Roll.of(Pool.of(3), [5, 6]), "Expected 3 faces"),
    ],
)
def test_what_is_out_of_bounds_is_refused(build, message):
    with pytest.raises(ChanceryError, match=message):
        build()
