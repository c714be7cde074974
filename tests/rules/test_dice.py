import random
from collections import Counter
from math import sqrt

import pytest

from chancery.rules.dice import check_faces, read_faces, roll
from chancery.rules.errors import ChanceryError, within


@pytest.mark.parametrize("sides", [6, 10])
def test_every_face_comes_up_equally_often(sides):
    each = 5000
    counts = Counter(roll(each * sides, sides))
    assert sorted(counts) == list(range(1, sides + 1))
    # Six standard deviations: fair dice fail about once in 30 million runs.
    tolerance = 6 * sqrt(each * (1 - 1 / sides))
    assert all(abs(count - each) < tolerance for count in counts.values()), counts


def test_seeding_the_global_generator_does_not_repeat_a_roll():
    state = random.getstate()
    first = roll(40, 6)
    random.setstate(state)
    assert roll(40, 6) != first


def test_no_dice_show_no_faces():
    assert roll(0, 6) == read_faces(" ", 0, 6) == ()


@pytest.mark.parametrize("text", ["5 2 6", "5,2,6", " 5, 2; 6\n", "526", "5\u00a02\t6", "\uff15\uff12\uff16"])
def test_typed_faces_are_read_however_they_are_separated(text):
    assert read_faces(text, 3, 6) == (5, 2, 6)


@pytest.mark.parametrize("text", ["0", "10"])
def test_a_d10_shows_ten_as_zero_or_ten(text):
    assert read_faces(text, 1, 10) == (10,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5 2", "Expected 3 faces from 1 to 6, but got 2"),
        ("5 2 6 1", "but got 4"),
        ("", "but got 0"),
        ("5 2 7", "1 to 6, not 7"),
        ("5 0 2", "1 to 6, not 0"),
        ("5 two 6", "“two” is not a face"),
        ("5 -2 6", "“-2” is not a face"),
        pytest.param("9" * 5000, "is not a face", id="thousands of digits"),
    ],
)
def test_wrong_faces_say_what_was_expected(text, message):
    with pytest.raises(ChanceryError, match=message):
        read_faces(text, 3, 6)


@pytest.mark.parametrize("value", [True, 2.0, "2", None, 0, 7])
def test_only_whole_numbers_in_range_pass(value):
    with pytest.raises(ChanceryError, match="shows 1 to 6"):
        check_faces([value], 1, 6)
    with pytest.raises(ChanceryError, match="Score must be a whole number from 1 to 6"):
        within("Score", value, 1, 6)
