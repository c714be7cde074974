"""A roll as it is stored: the roller's side and the terms in one flat record, which compresses best."""

from typing import Annotated, NamedTuple, NotRequired

from chancery.campaign import prep
from chancery.campaign.event_types import CALL, END_CALL, EventType
from chancery.campaign.events import Entry, Event, Token
from chancery.campaign.state import State
from chancery.campaign.warps import cumulative, offers, shared_rolls, tasks
from chancery.campaign.warps.cumulative import Stake
from chancery.campaign.warps.shared_rolls import Seats, SharedRoll
from chancery.campaign.warps.sides import PoolSpec, Side, faces_of, pool_of, roll_of, side_in
from chancery.campaign.warps.terms import Terms, Verdict, attempt_of, challenge_of, terms_of
from chancery.rules import warps
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import MAX_POOLS, Attempt, Challenge, Kind, Result

Sides = Annotated[list[Side], range(MAX_POOLS)]

_MOST_RESULTS = 4096
_results: dict[tuple[Challenge, str], Result] = {}


class Roll(Side, Terms, Stake):
    # Only format 1 stored it, and nothing reads it: `resolve` works the outcome out from the dice.
    outcome: NotRequired[Verdict]
    typed: NotRequired[bool]
    # Those who rolled with the roller, and the opponent or the simulated difficulty.
    others: NotRequired[Sides]
    against: NotRequired[Side]
    # One side of a shared roll: its key, who takes part, and the sides that this device had seen.
    joint: NotRequired[Token]
    seats: NotRequired[Seats]
    rival: NotRequired[Token]
    seen: NotRequired[Sides]
    # Format 1 kept only the latest few shared rolls, even if older ones still waited.
    forgets_waiting: NotRequired[bool]


class RolledCheck(NamedTuple):
    """A check's terms, and the dice that lie on the table for it."""

    terms: Terms
    sides: tuple[Side, ...]
    against: Side | None = None
    # Friendly Fire's hit, how often a tie was rolled again, and the d6 that settled one.
    hit: warps.Roll | None = None
    ties: int = 0
    tiebreak: int | None = None

    @property
    def everyone(self) -> tuple[Side, ...]:
        """Every side, the opposition last."""
        return (*self.sides, self.against) if self.against else self.sides

    @property
    def attempt(self) -> Attempt:
        against = pool_of(self.against) if self.against else None
        return attempt_of(self.terms, [pool_of(side) for side in self.sides], against)

    @property
    def result(self) -> Result:
        """A long log asks for this at every roll, and few differ in what it rests on."""
        rolls = [roll_of(side) for side in self.sides]
        against = roll_of(self.against) if self.against else None
        successes = [roll.successes for roll in rolls], against and against.successes
        # Only a group can have too many dice between them.
        dice = [roll.pool.own_dice for roll in rolls] if len(rolls) > 1 else None
        grounds = challenge_of(self.terms), str(({**self.terms, "task": ""}, successes, dice, self.tiebreak))
        if (result := _results.get(grounds)) is None:
            if len(_results) >= _MOST_RESULTS:
                _results.clear()
            attempt = attempt_of(self.terms, [roll.pool for roll in rolls], against.pool if against else None)
            result = attempt.resolve(rolls, against)
            result = _results[grounds] = attempt.break_tie(result, self.tiebreak) if self.tiebreak else result
        return result

    def with_everyone(self, everyone: tuple[Side, ...]) -> "RolledCheck":
        count = len(self.sides)
        return self._replace(sides=everyone[:count], against=everyone[count] if self.against else None)


def as_rolled(roll: Roll) -> RolledCheck:
    return RolledCheck(terms_of(roll), (side_in(roll), *roll.get("others", ())), roll.get("against"))


def faces_thrown(roll: Roll) -> tuple[int, ...]:
    """Every face that was thrown for this event. A shared roll's opposing dice came with its first."""
    sides = [roll, *roll.get("others", ())]
    if "against" in roll and "seen" not in roll:
        sides.append(roll["against"])
    return faces_of("".join(side["faces"] + side.get("spare", "") for side in sides))


def shared_roll_of(roll: Roll, since: str = "") -> SharedRoll:
    """The shared roll that this one would open."""
    shared = SharedRoll(terms=terms_of(roll), seats=roll.get("seats", {}), sides={}, since=since)
    if "rival" in roll:
        shared["rival"] = roll["rival"]
    if "against" in roll:
        shared["against"] = roll["against"]
    return shared


def verify_roll(roll: Roll) -> None:
    """Refuse a roll that the rules could not have made."""
    rolled, challenge = as_rolled(roll), challenge_of(roll)
    if ("effort" in roll) != ("goal" in roll):
        raise ChanceryError("A roll toward a goal must name both the goal and its challenge.")
    if "effort" not in roll and "joint" not in roll:
        _ = rolled.result
        return
    for side in (*rolled.everyone, *roll.get("seen", ())):
        roll_of(side)
    seats = roll.get("seats", {})
    if "effort" in roll:
        challenge.require_kind(Kind.CUMULATIVE)
        if "joint" in roll or "against" in roll:
            raise ChanceryError("Nobody opposes a roll toward a goal.")
    elif "others" in roll or roll.get("character") not in seats:
        raise ChanceryError("A shared roll holds the dice of one character who takes part.")
    elif "rival" in roll and (roll["rival"] not in seats or len(seats) != 2):
        raise ChanceryError("A contest between devices has two sides.")


def _fold_roll(state: State, event: Event[Roll], about: Entry | None) -> None:
    roll = event.data
    for side in (roll, *roll.get("others", ()), roll.get("against")):
        if side and "helpers" in side:
            offers.use_up(state, side)
    name = roll["own"]["name"] if "own" in roll else roll.get("challenge") or roll.get("check", "")
    prep.note_played(state, roll.get("task", name), roll.get("feet", ""))
    if "task" in roll and roll.get("rival", "") not in ("", roll.get("character")):
        rival = PoolSpec(character=roll["rival"], check=roll.get("seats", {}).get(roll["rival"], ""))
        tasks.remember(state, terms_of(roll), roll.get("check", ""), rival, event.at)
    elif "task" in roll and "rival" not in roll:
        tasks.remember(state, terms_of(roll), roll.get("check", ""), roll.get("against"), event.at)
    if "effort" in roll:
        fresh = cumulative.begin(terms_of(roll), roll.get("check", ""))
        cumulative.contribute(state, event.id, fresh, roll, (roll, *roll.get("others", ())))
    elif "joint" in roll:
        if event.is_secret:
            raise ChanceryError("A roll that waits for another device cannot be made in secret.")
        if about and CALL.matches(about.event) and END_CALL.among(about.follow_ups):
            raise ChanceryError("The GM had already ended that call.")
        fresh_shared, forgets_waiting = shared_roll_of(roll, event.id), roll.get("forgets_waiting", False)
        shared_rolls.take_seat(state, roll["joint"], fresh_shared, side_in(roll), forgets_waiting)


ROLL = EventType("roll", Roll, _fold_roll, is_roll=True, verify=verify_roll)
