"""The investigation roll: a search for knowledge, alone or as a group, that earns questions to the GM."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from chancery.rules.dice import Outcome, check_faces
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey.challenge import Challenge
from chancery.rules.last_odyssey.tables import SIDES


class Investigation:
    def __init__(self, *scores: int) -> None:
        if not scores:
            raise ChanceryError("Choose at least one investigator.")
        # Rolling at or under a score capped at 9 is a challenge with no modifier.
        self.challenges = [Challenge(score) for score in scores]

    def outcome(self, faces: Sequence[int]) -> Outcome:
        """One success is enough for the whole group."""
        check_faces(faces, len(self.challenges), SIDES)
        outcomes = map(Challenge.outcome, self.challenges, faces)
        return Outcome.SUCCESS if Outcome.SUCCESS in outcomes else Outcome.FAILURE

    @property
    def chance(self) -> Fraction:
        return Fraction(1) - prod(1 - challenge.chance for challenge in self.challenges)


def question_dice(outcome: Outcome) -> int:
    """How many d6s of questions are earned. Even a miss earns some."""
    return 2 if outcome is Outcome.SUCCESS else 1
