"""One side of a roll as it is saved: who rolled, where their pool came from, and its faces."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, NotRequired, TypedDict, cast

from chancery.campaign.events import Token
from chancery.campaign.party import name_of
from chancery.campaign.state import State
from chancery.campaign.text import Name
from chancery.campaign.warps.characters import Score, score_of
from chancery.rules import warps
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import DETERMINATION_DICE, MAX_AUTOMATIC, MAX_DICE, MAX_POOLS, Pool, Stat

DICE = range(MAX_DICE + 1)
BONUSES = range(-MAX_DICE, MAX_DICE + 1)
SUCCESSES = range(MAX_AUTOMATIC + 1)

_STAT = "|".join(Stat)
# Empty when the pool is just a number of dice.
Notation = Annotated[str, rf"(?:({_STAT})\+(?!\1$)(?:{_STAT}|1D))?"]
Faces = Annotated[str, f"[1-6]{{0,{MAX_DICE + DETERMINATION_DICE}}}"]
Dice = Annotated[int, DICE]
Bonus = Annotated[int, BONUSES]
Successes = Annotated[int, SUCCESSES]


class Helper(TypedDict):
    name: Name
    dice: NotRequired[Dice]
    successes: NotRequired[Successes]


class Entrant(TypedDict, total=False):
    """A side before it rolls. A guest has neither a character nor a name."""

    character: Token
    name: Name
    check: Notation
    # The check's stats on the day. Without them, `dice` is the whole pool.
    scores: Annotated[list[Score], range(1, 3)]
    dice: Dice
    bonus_dice: Bonus
    bonus_successes: Bonus
    helpers: Annotated[list[Helper], range(MAX_POOLS + 1)]
    six_only: Successes
    determined: bool


class Side(Entrant):
    faces: Faces
    # After Determination's reroll, the faces that do not stand.
    aside: NotRequired[Faces]
    # What a correction to a larger pool adds to a reroll that was already made.
    spare: NotRequired[Faces]


check_of = cache(warps.read_check)


def given(**fields: Any) -> Any:
    """A record without its defaults, all of which are empty or zero."""
    return {name: value for name, value in fields.items() if value}


def side_in(record: Side) -> Side:
    """The roller's side alone, out of a roll."""
    return cast(Side, {name: value for name, value in record.items() if name in Side.__annotations__})


def digits(faces: Iterable[int]) -> str:
    return "".join(map(str, faces))


def faces_of(text: str) -> tuple[int, ...]:
    return tuple(map(int, text))


def key_of_side(side: Entrant) -> str:
    return side.get("character") or side.get("name", "")


def name_of_side(state: State, side: Entrant) -> str:
    return side.get("name") or name_of(state, side.get("character", ""))


def scores_for(stats: Mapping[str, Any], check: str) -> list[int]:
    return [score_of(stats, stat) for stat in check_of(check).stats] if check else []


def pool_of(side: Entrant) -> Pool:
    who = key_of_side(side)
    if scores := side.get("scores"):
        check = check_of(side.get("check", ""))
        if len(scores) != len(check.stats):
            raise ChanceryError(f"{check.notation} takes one score for each of its stats.")
        pool = Pool.for_check(check, dict(zip(check.stats, scores, strict=True)), who)
    else:
        pool = Pool.of(side.get("dice", 0), who=who)
    if "bonus_dice" in side or "bonus_successes" in side:
        pool = pool.with_bonus(side.get("bonus_dice", 0), side.get("bonus_successes", 0))
    for helper in side.get("helpers", ()):
        pool = pool.with_helper(helper["name"], helper.get("dice", 0), helper.get("successes", 0))
    if "six_only" in side:
        pool = pool.with_six_only(side["six_only"])
    return pool.with_determination() if side.get("determined") else pool


def roll_of(side: Side) -> warps.Roll:
    aside = faces_of(side["aside"]) if "aside" in side else None
    return warps.Roll(pool_of(side), faces_of(side["faces"]), aside).checked()


def with_roll(side: Entrant, roll: warps.Roll) -> Side:
    """The side once those dice stand."""
    rolled: dict[str, object] = {**side, "faces": digits(roll.faces)}
    rolled.pop("determined", None)
    rolled.pop("aside", None)
    if roll.pool.determined:
        rolled["determined"] = True
    if roll.set_aside is not None:
        rolled["aside"] = digits(roll.set_aside)
    return cast(Side, rolled)
