"""What a roll has come to by now: with its follow-ups, the other devices' sides, or its challenge's total."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from chancery.campaign.events import Entry
from chancery.campaign.state import State
from chancery.campaign.warps import efforts, joints
from chancery.campaign.warps.characters import SHEETS
from chancery.campaign.warps.follow_ups import standing_of
from chancery.campaign.warps.rolls import Roll, Standing, joint_of
from chancery.campaign.warps.sides import roll_of
from chancery.campaign.warps.terms import challenge_of
from chancery.rules.dice import Outcome
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import PLAIN_BANDS, Band, Kind, Result

Value = TypeVar("Value")

_REMEMBERED = 100


class Sum(NamedTuple):
    """A cumulative challenge just after the roll."""

    gain: int
    total: int
    goal: int
    round: int


class Upshot(NamedTuple):
    # The roller is the first side.
    standing: Standing
    band: Band
    result: Result | None = None
    sum: Sum | None = None
    # In a joint roll: who has yet to roll, and the challenger's band when the roller opposed them.
    awaited: tuple[str, ...] = ()
    theirs: Band | None = None


UNDECIDED = Band(None, Outcome.TIE, "")


def remembered(work: Callable[[State, Entry], Value]) -> Callable[[State, Entry], Value]:
    """Every tap draws the latest rolls again, and few taps change anything that they rest on."""
    known: dict[str, tuple[object, Value]] = {}

    def recall(state: State, entry: Entry) -> Value:
        roll: Roll = entry.event.data
        live = (
            efforts.EFFORTS.get(state, roll.get("effort", "")),
            joints.JOINTS.get(state, roll.get("joint", "")),
        )
        grounds, found = (entry, live, SHEETS.stamp(state)), known.get(entry.event.id)
        if found is None or found[0] != grounds:
            if len(known) > _REMEMBERED:
                known.clear()
            found = known[entry.event.id] = grounds, work(state, entry)
        return found[1]

    return recall


@remembered
def upshot_of(state: State, entry: Entry) -> Upshot:
    return upshot(state, entry.event.data, standing_of(entry), entry.event.id)


def upshot(state: State, roll: Roll, standing: Standing, event_id: str = "") -> Upshot:
    if "effort" in roll:
        return _summed(state, roll, standing, event_id)
    if "joint" in roll:
        return _joined(state, roll, standing)
    result = standing.result
    return Upshot(standing, result.band, result)


def _summed(state: State, roll: Roll, standing: Standing, event_id: str) -> Upshot:
    gain = sum(efforts.gained(roll, side) for side in standing.sides)
    now = Sum(gain, roll.get("before", 0) + gain, roll["goal"], roll.get("round", 1))
    is_out = roll.get("ends_round", False)
    effort = efforts.EFFORTS.get(state, roll["effort"])
    if effort and effort["last"] == event_id:
        # Rolls from other devices, and undos, may have moved the total since the roller saw it.
        progress = efforts.progress_of(effort)
        now, is_out = now._replace(total=progress.total, round=effort["last_round"]), bool(progress.outcome)
    challenge = challenge_of(roll)
    if "need" in roll and now.total < now.goal and not is_out:
        return Upshot(standing, challenge.band(0 if gain else -1), sum=now)
    if now.total >= now.goal or is_out:
        return Upshot(standing, challenge.played_as(Kind.CUMULATIVE).band(now.total - now.goal), sum=now)
    return Upshot(standing, UNDECIDED, sum=now)


def _joined(state: State, roll: Roll, standing: Standing) -> Upshot:
    own, character = standing.sides[0], roll.get("character", "")
    live = joints.JOINTS.get(state, roll["joint"])
    joint = live or {
        **joint_of(roll),
        "sides": {side.get("character", ""): side for side in roll.get("seen", ())},
    }
    others = {seat: side for seat, side in joint["sides"].items() if seat != character}
    awaited = tuple(seat for seat in joints.awaited(joint) if seat != character)
    # Each device checked only its own side, so together they may still break a limit.
    with suppress(ChanceryError):
        for side in (*others.values(), *filter(None, [joint.get("against")])):
            roll_of(side)
        if "rival" not in joint:
            standing = standing._replace(sides=(own, *others.values()), against=joint.get("against"))
        elif others:
            standing = standing._replace(against=next(iter(others.values())))
        if awaited or ("rival" in joint and not others):
            return Upshot(standing, UNDECIDED, awaited=awaited if live else ())
        if joint.get("rival") == character and standing.against:
            result = standing._replace(sides=(standing.against,), against=own).result
            mine = next(
                band
                for band in PLAIN_BANDS[Kind.CONTEST]
                if band.least is None or -result.margin >= band.least
            )
            return Upshot(standing, mine, Result(mine, result.against, result.successes), theirs=result.band)
        result = standing.result
        return Upshot(standing, result.band, result)
    return Upshot(standing, UNDECIDED)
