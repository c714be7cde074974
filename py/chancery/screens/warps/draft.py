"""The half-built check."""

from typing import Annotated, Literal, NamedTuple

from chancery.campaign.events import Token
from chancery.campaign.text import LINE_LENGTH
from chancery.campaign.warps.sides import Bonus, Dice, Helper, Notation, Successes
from chancery.campaign.warps.terms import BY_ID, Limit, Need, Own, Terms, own_challenge
from chancery.rules.warps import PLAIN, Challenge, Kind

USUAL_DICE = 3

Typed = Annotated[str, range(LINE_LENGTH + 1)]
Mode = Literal["need", "simulate", "contest", "cumulative"]

_MODES: dict[Kind, tuple[Mode, ...]] = {
    Kind.FLAT: ("need", "simulate"),
    Kind.CONTEST: ("contest",),
    Kind.CUMULATIVE: ("cumulative",),
    Kind.GRADED: ("need",),
    Kind.COMPARISON: ("need",),
}


class Draft(NamedTuple):
    task: Typed = ""
    # Once it has been rolled for, a task does not pass on to the next check.
    task_is_spent: bool = False
    listed: Typed = ""
    own: Own | None = None

    check: Notation = ""
    # "picking" while a tap on a stat adds to the check. After that it starts another.
    stage: Literal["picking", "filled", "rolled"] = "picking"
    # A guest's whole pool; None while the roller has to ask for it.
    dice: Dice | None = USUAL_DICE
    bonus_dice: Bonus = 0
    bonus_successes: Bonus = 0
    six_only: Successes = 0
    determined: bool = False
    helpers: tuple[Helper, ...] = ()
    # Who rolls too: characters, and the pools of further guests.
    partners: tuple[Token, ...] = ()
    guests: tuple[Dice, ...] = ()

    mode: Mode = "need"
    need: Need | None = None
    goal: Need | None = None
    limit: Limit | None = None
    feet: Typed = ""
    up: bool = False
    same_space: bool = True
    expertise: Typed = ""
    waived: bool = False

    # The other side: a character's id or a saved opponent's key, or else a number of dice and any name.
    rival: Typed = ""
    rival_check: Notation = ""
    rival_bonus: Bonus = 0
    against: Dice | None = None
    opponent: Typed = ""

    # Each character rolls on their own device.
    apart: bool = False
    # The joint roll or cumulative challenge that this roll goes into, and who takes part.
    join: Annotated[str, "[a-z0-9]{0,20}"] = ""
    seats: tuple[Token, ...] = ()

    @property
    def challenge(self) -> Challenge:
        return own_challenge(self.own) if self.own else BY_ID.get(self.listed, PLAIN)


def modes_of(challenge: Challenge) -> tuple[Mode, ...]:
    return tuple(mode for kind in (challenge.kind, *challenge.other_kinds) for mode in _MODES[kind])


def filled(listed: str = "", own: Own | None = None) -> Draft:
    """A challenge with its usual check, run in its usual way."""
    draft = Draft(listed=listed, own=own, stage="filled")
    challenge = draft.challenge
    return draft._replace(
        check=challenge.checks[0].notation if challenge.checks else "",
        mode=modes_of(challenge)[0],
        expertise=challenge.expertise,
    )


def resumed(terms: Terms, check: str) -> Draft:
    """The roller for a challenge that is already under way."""
    draft = filled(terms.get("challenge", ""), terms.get("own"))
    is_summed = "goal" in terms and "feet" not in terms
    return draft._replace(
        task=terms.get("task", ""),
        check=check,
        mode="cumulative" if is_summed else "simulate" if terms.get("simulate") else "need",
        need=terms.get("need"),
        goal=terms.get("goal"),
        limit=terms.get("limit"),
        feet=terms.get("feet", ""),
        up=terms.get("up", False),
        expertise=terms.get("expertise", ""),
        waived=terms.get("waived", False),
    )
