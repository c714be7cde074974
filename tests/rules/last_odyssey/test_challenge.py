from fractions import Fraction
from itertools import product

import pytest

from chancery.rules.dice import Outcome
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey import (
    Challenge,
    Investigation,
    aided,
    attribute_for,
    question_dice,
    spend_anima,
)

FACES = range(1, 11)


def test_every_attribute_modifier_and_face():
    for score, modifier in product(range(1, 13), range(-7, 8)):
        challenge = Challenge(score, modifier)
        winners = [face for face in FACES if face == 1 or (face != 10 and face + modifier <= score)]
        assert [face for face in FACES if challenge.outcome(face) is Outcome.SUCCESS] == winners
        assert challenge.chance == Fraction(len(winners), 10)


@pytest.mark.parametrize(
    ("score", "modifier", "face", "words"),
    [
        (3, -4, 6, "6 − 4 = 2, within Body 3"),
        (3, -7, 2, "2 − 7 = −5, within Body 3"),
        (2, 4, 5, "5 + 4 = 9, over Body 2"),
        (2, 0, 2, "2, within Body 2"),
        (2, 4, 1, "A natural 1 always succeeds"),
        (12, -7, 10, "A natural 10 always fails"),
    ],
)
def test_a_result_explains_itself(score, modifier, face, words):
    assert Challenge(score, modifier).explain(face, "Body") == words


@pytest.mark.parametrize(
    ("score", "modifier", "face"), [(0, 0, 1), (13, 0, 1), (2, 8, 1), (2, -8, 1), (2, 0, 11)]
)
def test_a_value_out_of_range_is_refused(score, modifier, face):
    with pytest.raises(ChanceryError):
        Challenge(score, modifier).outcome(face)


def test_aid_can_only_improve():
    assert aided(Challenge(2, 1), -3).chance == Fraction(1, 2)
    with pytest.raises(ChanceryError, match="only improve"):
        aided(Challenge(2, 1), 1)


def test_anima_buys_off_a_failure_for_exactly_one():
    assert spend_anima(Outcome.FAILURE, 5) == 4
    for outcome, anima in ((Outcome.SUCCESS, 5), (Outcome.FAILURE, 0)):
        with pytest.raises(ChanceryError):
            spend_anima(outcome, anima)


def test_skills_and_investigations_choose_the_attribute():
    words = ("Athleticism", "mechanics", "EMOTION", "Tracking", "Research", "Gossip")
    assert [attribute_for(word) for word in words] == ["body", "mind", "spirit"] * 2


def test_one_success_carries_a_group_investigation_and_high_scores_count_as_nine():
    group = Investigation(3, 12)
    throws = list(product(FACES, FACES))
    winners = [faces for faces in throws if faces[0] <= 3 or faces[1] <= 9]
    assert [faces for faces in throws if group.outcome(faces) is Outcome.SUCCESS] == winners
    assert group.chance == Fraction(len(winners), 100)
    assert [question_dice(group.outcome(faces)) for faces in ((1, 10), (4, 10))] == [2, 1]
