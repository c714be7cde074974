"""One try at a challenge: the terms that the GM set, and what the dice come to."""

from collections.abc import Sequence
from typing import NamedTuple

from chancery.rules.dice import Outcome
from chancery.rules.errors import ChanceryError, within
from chancery.rules.warps.challenge import Band, Challenge, Effect, Kind, Measure
from chancery.rules.warps.difficulty import EXERTIONS, MAX_GOAL, Direction, need_for_feet, simulation
from chancery.rules.warps.listed import ALLY_HIT
from chancery.rules.warps.pool import Pool, check_pools
from chancery.rules.warps.roll import Roll

_NEEDLESS = (Kind.CONTEST, Kind.GRADED)


class Result(NamedTuple):
    band: Band
    successes: int  # everyone's in one total; in a comparison, the best roll's
    against: int  # the need, the opposing roll's successes, or in a comparison the next best roll's
    measure: Measure | None = None
    amount: float = 0  # feet, gold, points or preparations, as the measure says
    left: float = 0  # feet still to go, or Fatigue still to take
    finders: tuple[int, ...] = ()  # in a comparison, the places of the best rolls

    @property
    def outcome(self) -> Outcome:
        return self.band.outcome

    @property
    def margin(self) -> int:
        """What remains after cancelling. It is negative on the losing side."""
        return self.successes - self.against

    @property
    def cancelled(self) -> int:
        return min(self.successes, self.against)

    @property
    def near_miss(self) -> bool:
        return self.band.effect is Effect.NEAR_MISS


class Attempt(NamedTuple):
    """Several pools are attempted together, except in a comparison, where each stands alone."""

    challenge: Challenge
    pools: tuple[Pool, ...]
    need: int | None = None  # overrules the challenge's own, and a jump's distance
    against: Pool | None = None  # the opponent, or with `simulate` the GM's own number of dice
    simulate: bool = False
    feet: float | None = None
    direction: Direction = Direction.FORWARD
    same_space: bool = False

    @property
    def kind(self) -> Kind:
        """How these terms run the challenge: an opponent makes a contest, and a need a flat check."""
        if self.against is not None and not self.simulate:
            return Kind.CONTEST
        usual = self.challenge.kind
        return Kind.FLAT if self.simulate or (self.need is not None and usual in _NEEDLESS) else usual

    @property
    def played(self) -> Challenge:
        """The challenge with the bands of that kind."""
        return self.challenge.played_as(self.kind)

    @property
    def needed(self) -> int:
        """The successes to reach, before any simulation. A contest or graded challenge needs none."""
        if self.kind in _NEEDLESS:
            return 0
        if self.need is not None:
            return self.need
        if self.challenge.measure is Measure.FEET_JUMPED and self.feet is not None:
            return need_for_feet(self.feet, self.direction)
        return self.challenge.need

    @property
    def opposition(self) -> Pool | None:
        """The dice that the other side rolls, if any."""
        return simulation(self.needed) if self.simulate and self.against is None else self.against

    def checked(self) -> "Attempt":
        """Return the attempt if its terms suit the challenge and keep to the limits."""
        challenge, kind = self.challenge, self.kind
        challenge.require_kind(kind)
        check_pools(self.pools, together=kind is not Kind.COMPARISON)
        if self.feet is not None or self.direction is Direction.UP:
            self._check_distance()
        if kind is Kind.CUMULATIVE:
            raise ChanceryError(f"{challenge.name} adds up over rounds, so one roll cannot settle it.")
        if kind is Kind.CONTEST:
            if self.against is None:
                raise ChanceryError(f"{challenge.name} is a contest, so it needs an opponent.")
            if self.need is not None:
                raise ChanceryError("A contest has an opponent in place of a need. Give one or the other.")
        elif challenge.measure is Measure.FATIGUE_CANCELLED:
            within("The Fatigue or Stamina at stake", self.needed, 1, EXERTIONS[-1].successes)
        elif kind is not Kind.GRADED:
            within("The need", self.needed, 1, MAX_GOAL)
        if opposition := self.opposition:
            opposition.checked()
        return self

    def _check_distance(self) -> None:
        if self.direction is Direction.UP and self.challenge.measure is not Measure.FEET_JUMPED:
            raise ChanceryError("Only a jump has an upward direction.")
        if not self.challenge.takes_feet:
            raise ChanceryError(f"{self.challenge.name} is not measured in feet.")
        if self.feet is not None:
            need_for_feet(self.feet, self.direction)

    def require_space(self) -> None:
        if self.challenge.same_space and not self.same_space:
            raise ChanceryError(f"To {self.challenge.name}, you must be in the same space as the target.")

    def resolve(self, rolls: Sequence[Roll], opposing: Roll | None = None) -> Result:
        """What the dice come to: a roll for each pool, and one for the `opposition` if there is any."""
        self.checked().require_space()
        if len(rolls) != len(self.pools):
            raise ChanceryError(f"Expected a roll for each of {len(self.pools)} pools, not {len(rolls)}.")
        if (opposing is None) != (self.opposition is None):
            raise ChanceryError("Nobody opposes this roll." if opposing else "The opposing dice are missing.")
        counts = [roll.successes for roll in rolls]
        if self.kind is Kind.COMPARISON:
            return self._compare(counts)
        against = self.needed if opposing is None else opposing.successes
        return self._measure(Result(self.played.band(sum(counts) - against), sum(counts), against))

    def follow_up(self, result: Result) -> "Attempt | None":
        """The roll that a result leads to: Friendly Fire's hit, or Reposition again after a tie."""
        if result.band.effect is Effect.HIT_ALLY:
            return Attempt(ALLY_HIT, (Pool.of(3, successes=1, who=self.pools[0].who),))
        if result.band.effect is Effect.REROLL:
            # It is a new check, so Determination paid for the last one does not carry over.
            return self._replace(
                pools=tuple(pool._replace(determined=False) for pool in self.pools),
                against=self.against._replace(determined=False) if self.against else None,
            )
        return None

    def _compare(self, counts: list[int]) -> Result:
        best, second, *_ = sorted([*counts, 0], reverse=True)
        if best < self.needed:
            return Result(self.challenge.band(-1), best, self.needed)
        finders = tuple(place for place, count in enumerate(counts) if count == best)
        return Result(self.challenge.band(best - second), best, second, finders=finders)

    def _measure(self, result: Result) -> Result:
        # Against a flat need this is just the successes. A simulated need shifts it with the margin.
        worth = max(0, self.needed + result.margin)
        earned = worth if result.outcome is Outcome.SUCCESS else 0
        amount: float
        whole: float | None = None
        match self.challenge.measure:
            case None:
                return result
            case Measure.FEET_JUMPED:
                if self.feet is not None:
                    # Even if the GM overruled the need, a success clears it and a failure does not.
                    steps = need_for_feet(self.feet, self.direction)
                    worth = steps if earned else min(worth, steps - 1)
                amount, whole = worth * self.direction.feet_per_success, self.feet
            case Measure.FEET_CROSSED:
                amount, whole = earned * self.direction.feet_per_success, self.feet
            case Measure.FATIGUE_CANCELLED:
                amount, whole = worth, self.needed
            case Measure.PRICE_CHANGE:
                amount = result.band.gold
            case Measure.PREPARATIONS | Measure.HIT_SUCCESSES:
                amount = earned
        if whole is None:
            whole = amount
        return result._replace(
            measure=self.challenge.measure, amount=min(amount, whole), left=max(0, whole - amount)
        )
