"""A challenge as data. The listed ones and the GM's own are the same type."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from chancery.rules.dice import Outcome
from chancery.rules.errors import ChanceryError, within
from chancery.rules.warps.difficulty import DIFFICULTIES, EXERTIONS, GOALS, MAX_GOAL, Difficulty
from chancery.rules.warps.stats import Check

MAX_BANDS = 12


class Kind(StrEnum):
    """How a challenge is decided, which is also what its bands are read against."""

    FLAT = "flat"  # successes less the need, be it a number or simulated
    CONTEST = "contest"  # successes less the opponent's
    GRADED = "graded"  # the successes themselves
    COMPARISON = "comparison"  # the best roll's lead over the next; -1 if nobody reaches the need
    CUMULATIVE = "cumulative"  # the total less the goal, once it is over


class Measure(StrEnum):
    """What a result's amount counts."""

    FEET_JUMPED = "feet-jumped"
    FEET_CROSSED = "feet-crossed"
    PRICE_CHANGE = "price-change"
    FATIGUE_CANCELLED = "fatigue-cancelled"
    PREPARATIONS = "preparations"
    HIT_SUCCESSES = "hit-successes"


class Effect(StrEnum):
    """What a band leads to, where a table may want to act on it."""

    NEAR_MISS = "near-miss"
    PRONE = "prone"
    HIT_ALLY = "hit-ally"
    REROLL = "reroll"
    SIX_ONLY = "six-only"


class Band(NamedTuple):
    """The results from `least` up to the next band. The lowest band has no `least`."""

    least: int | None
    outcome: Outcome
    name: str
    text: str = ""
    effect: Effect | None = None
    gold: int = 0


_SUCCESS, _FAILURE = Band(0, Outcome.SUCCESS, "Success"), Band(None, Outcome.FAILURE, "Failure")
PLAIN_BANDS = {
    Kind.FLAT: (_SUCCESS, _FAILURE),
    Kind.CONTEST: (
        Band(1, Outcome.SUCCESS, "Win"),
        Band(0, Outcome.TIE, "Tie"),
        Band(None, Outcome.FAILURE, "Lose"),
    ),
    Kind.GRADED: (_SUCCESS._replace(least=1), _FAILURE),
    Kind.COMPARISON: (Band(1, Outcome.SUCCESS, "One is best"), Band(0, Outcome.SUCCESS, "Shared"), _FAILURE),
    Kind.CUMULATIVE: (Band(0, Outcome.SUCCESS, "Finished"), Band(None, Outcome.FAILURE, "Out of time")),
}


class Challenge(NamedTuple):
    id: str
    name: str
    group: str
    checks: tuple[Check, ...]  # the usual one first; none if the GM picks any
    kind: Kind
    bands: tuple[Band, ...]  # best first
    summary: str = ""
    reading: str = ""  # what Chancery chose where the game's text is open
    need: int = 1  # until the GM sets another; a cumulative challenge's goal
    other_kinds: tuple[Kind, ...] = ()  # how else the GM may run it
    opposing_check: Check | None = None  # in a contest; none if it is the roller's own
    expertise: str = ""
    measure: Measure | None = None
    same_space: bool = False  # the roller and the target must share a space

    @property
    def scale(self) -> tuple[Difficulty, ...]:
        """The named difficulties that suit it."""
        if self.kind is Kind.CUMULATIVE:
            return GOALS
        return EXERTIONS if self.measure is Measure.FATIGUE_CANCELLED else DIFFICULTIES

    @property
    def takes_feet(self) -> bool:
        return self.measure in (Measure.FEET_JUMPED, Measure.FEET_CROSSED)

    def band(self, score: int) -> Band:
        return next(band for band in self.bands if band.least is None or score >= band.least)

    def require_kind(self, kind: Kind) -> None:
        if kind is not self.kind and kind not in self.other_kinds:
            raise ChanceryError(f"{self.name} is a {self.kind} challenge, and cannot be run as a {kind} one.")

    def played_as(self, kind: Kind) -> "Challenge":
        """Run it another way. Winning and losing mean what they did."""
        if kind is self.kind:
            return self
        self.require_kind(kind)
        best, *between, worst = PLAIN_BANDS[kind]
        if text := self.bands[0].text:
            best = best._replace(text=text)
        # Running out of rounds is not the same as a bad roll.
        if (text := self.bands[-1].text) and kind is not Kind.CUMULATIVE:
            worst = worst._replace(text=text)
        return self._replace(
            kind=kind,
            need=GOALS[0].successes if kind is Kind.CUMULATIVE else self.need,
            bands=(best, *between, worst),
            other_kinds=tuple(self.kind if other is kind else other for other in self.other_kinds),
        )

    def checked(self) -> "Challenge":
        """Return the challenge if every result falls in exactly one of its bands."""
        within("The number of outcome bands", len(self.bands), 1, MAX_BANDS)
        starts = [band.least for band in self.bands if band.least is not None]
        for start in starts:
            within("A band’s start", start, -MAX_GOAL, MAX_GOAL)
        if len(starts) != len(self.bands) - 1 or self.bands[-1].least is not None:
            raise ChanceryError("Every outcome band but the lowest needs a number to start from.")
        if starts != sorted(set(starts), reverse=True):
            raise ChanceryError("Each outcome band must start from a different number, highest first.")
        return self


def own_challenge(
    name: str,
    check: Check | None = None,
    kind: Kind = Kind.FLAT,
    *,
    need: int | None = None,
    bands: Sequence[Band] = (),
    expertise: str = "",
    opposing_check: Check | None = None,
    summary: str = "",
) -> Challenge:
    """Make up a challenge. Bands come in any order; a result below them all is a plain failure."""
    name = " ".join(name.split())
    if not name:
        raise ChanceryError("A challenge needs a name.")
    if not all(band.name.strip() for band in bands):
        raise ChanceryError("Each outcome band needs a name.")
    ordered = sorted(bands or PLAIN_BANDS[kind], key=lambda band: (band.least is None, -(band.least or 0)))
    lowest = ordered[-1].least
    if lowest is not None and kind is Kind.GRADED and lowest <= 0:
        ordered[-1] = ordered[-1]._replace(least=None)  # no roll has fewer than 0 successes
    elif lowest is not None:
        ordered.append(PLAIN_BANDS[kind][-1])
    if need is None:
        need = (GOALS if kind is Kind.CUMULATIVE else DIFFICULTIES)[0].successes
    return Challenge(
        id="own-" + "-".join(name.casefold().split()),
        name=name,
        group="Your own",
        checks=(check,) if check else (),
        kind=kind,
        bands=tuple(ordered),
        summary=summary.strip(),
        need=within("The goal" if kind is Kind.CUMULATIVE else "The need", need, 1, MAX_GOAL),
        opposing_check=opposing_check,
        expertise=" ".join(expertise.split()),
    ).checked()
