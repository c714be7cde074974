"""The skill challenge: one d10 and a modifier against an attribute."""

from fractions import Fraction

from chancery.rules.dice import Outcome, check_faces
from chancery.rules.errors import ChanceryError, within
from chancery.rules.last_odyssey.tables import ANIMA, MODIFIERS, SCORES, SIDES, signed


class Challenge:
    def __init__(self, score: int, modifier: int = 0) -> None:
        self.score = within("The attribute's score", score, SCORES[0], SCORES[-1])
        self.modifier = within("The modifier", modifier, MODIFIERS[0], MODIFIERS[-1])

    def outcome(self, face: int) -> Outcome:
        check_faces([face], 1, SIDES)
        return Outcome.SUCCESS if face <= self.highest_success else Outcome.FAILURE

    @property
    def highest_success(self) -> int:
        """Face plus modifier must stay within the score, but a 1 always succeeds and a 10 never does."""
        return min(max(self.score - self.modifier, 1), SIDES - 1)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.highest_success, SIDES)

    def explain(self, face: int, attribute: str) -> str:
        succeeded = self.outcome(face) is Outcome.SUCCESS
        total = face + self.modifier
        if succeeded != (total <= self.score):
            return f"A natural {face} always {'succeeds' if succeeded else 'fails'}"
        sign = "−" if self.modifier < 0 else "+"
        working = (
            f"{face} {sign} {abs(self.modifier)} = {signed(total).lstrip('+')}" if self.modifier else face
        )
        return f"{working}, {'within' if succeeded else 'over'} {attribute} {self.score}"


def aided(challenge: Challenge, modifier: int) -> Challenge:
    """The same challenge with the modifier that the GM grants for others' help."""
    if modifier >= challenge.modifier:
        raise ChanceryError(
            f"Aid can only improve the modifier: pick one below {signed(challenge.modifier)}."
        )
    return Challenge(challenge.score, modifier)


def spend_anima(outcome: Outcome, anima: int) -> int:
    """Buy a failure off with exactly one Anima, and return what is left."""
    if outcome is not Outcome.FAILURE:
        raise ChanceryError("Anima is only spent on a failure.")
    if not within("Anima", anima, ANIMA[0], ANIMA[-1]):
        raise ChanceryError("There is no Anima left to spend.")
    return anima - 1
