"""One side of a roll as it is stored: who rolled, where their pool came from, and its faces."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, NamedTuple, NotRequired, TypedDict, cast

from chancery.campaign.events import Token
from chancery.campaign.party import name_of
from chancery.campaign.state import State
from chancery.campaign.text import Name
from chancery.campaign.warps.characters import Score, StandingBonuses, score_of
from chancery.rules import warps
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import (
    DETERMINATION_DICE,
    MAX_AUTOMATIC,
    MAX_DICE,
    MAX_POOLS,
    Origin,
    Pool,
    Source,
    Stat,
)

DICE = range(MAX_DICE + 1)
BONUSES = range(-MAX_DICE, MAX_DICE + 1)
SUCCESSES = range(MAX_AUTOMATIC + 1)

_STAT = "|".join(Stat)
# "Str+Agl", "Cha+1D" or "Endr alone". It is empty when the pool is just a number of dice.
Notation = Annotated[str, rf"(?:({_STAT})(?:\+(?!\1$)(?:{_STAT}|1D)| alone))?"]
Faces = Annotated[str, f"[1-6]{{0,{MAX_DICE + DETERMINATION_DICE}}}"]
Dice = Annotated[int, DICE]
Bonus = Annotated[int, BONUSES]
Successes = Annotated[int, SUCCESSES]


class Helper(TypedDict):
    name: Name
    dice: NotRequired[Dice]
    successes: NotRequired[Successes]


class PoolSpec(TypedDict, total=False):
    """A side before it rolls. A guest has neither a character nor a name."""

    character: Token
    name: Name
    check: Notation
    # The check's stats on the day. Without them, `dice` is the whole pool.
    scores: Annotated[list[Score], range(1, 3)]
    dice: Dice
    # Those of the character's standing bonuses that applied.
    standing: StandingBonuses
    bonus_dice: Bonus
    bonus_successes: Bonus
    helpers: Annotated[list[Helper], range(MAX_POOLS + 1)]
    six_only: Successes
    determined: bool


class Side(PoolSpec):
    """A side that has rolled."""

    faces: Faces
    # After Determination's reroll, the faces that do not stand.
    aside: NotRequired[Faces]
    # What a correction to a larger pool adds to a reroll that was already made.
    spare: NotRequired[Faces]


class Handful(NamedTuple):
    """Dice that are thrown together, and whose they are."""

    label: str
    dice: int


_SIDE_FIELDS = Side.__required_keys__ | Side.__optional_keys__
# A party rolls the same few pools all campaign long.
_with_bonus = lru_cache(maxsize=1024)(Pool.with_bonus)
_with_helper = lru_cache(maxsize=1024)(Pool.with_helper)
_with_six_only = lru_cache(maxsize=1024)(Pool.with_six_only)


@cache
def check_of(notation: str) -> warps.Check:
    return warps.read_check(notation)


def side_in(record: Side) -> Side:
    """The roller's side alone, out of a roll."""
    return cast(Side, {name: value for name, value in record.items() if name in _SIDE_FIELDS})


def digits(faces: Iterable[int]) -> str:
    return "".join(map(str, faces))


@lru_cache(maxsize=1024)
def faces_of(text: str) -> tuple[int, ...]:
    return tuple(map(int, text))


def key_of_side(side: PoolSpec) -> str:
    """What tells the side from the others: a character's id, a name, or nothing for a lone guest."""
    return side.get("character") or side.get("name", "")


def name_of_side(state: State, side: PoolSpec) -> str:
    return side.get("name") or name_of(state, side.get("character", ""))


def scores_for(stats: Mapping[str, object], notation: str) -> list[int]:
    return [score_of(stats, stat) for stat in check_of(notation).stats] if notation else []


def pool_of(side: PoolSpec) -> Pool:
    pool = _bare_pool(
        key_of_side(side), side.get("check", ""), tuple(side.get("scores", ())), side.get("dice", 0)
    )
    for bonus in side.get("standing", ()):
        dice, successes = bonus.get("dice", 0), bonus.get("successes", 0)
        origin = Origin.BONUS if dice > 0 or successes > 0 else Origin.PENALTY
        source = Source(origin, bonus.get("name", "Standing"), dice, successes)
        pool = pool._replace(sources=(*pool.sources, source)).checked()
    if "bonus_dice" in side or "bonus_successes" in side:
        pool = _with_bonus(pool, side.get("bonus_dice", 0), side.get("bonus_successes", 0))
    for helper in side.get("helpers", ()):
        pool = _with_helper(pool, helper["name"], helper.get("dice", 0), helper.get("successes", 0))
    if "six_only" in side:
        pool = _with_six_only(pool, side["six_only"])
    return pool.with_determination() if side.get("determined") else pool


@lru_cache(maxsize=512)
def _bare_pool(who: str, notation: str, scores: tuple[int, ...], dice: int) -> Pool:
    if not scores:
        return Pool.of(dice, who=who)
    check = check_of(notation)
    if len(scores) != len(check.stats):
        raise ChanceryError(f"{check.notation} takes one score for each of its stats.")
    return Pool.for_check(check, dict(zip(check.stats, scores, strict=True)), who)


def roll_of(side: Side) -> warps.Roll:
    aside = faces_of(side["aside"]) if "aside" in side else None
    return warps.Roll(pool_of(side), faces_of(side["faces"]), aside)


def with_roll(spec: PoolSpec, roll: warps.Roll) -> Side:
    """The side once those dice stand. Help and Determination are in it only if they are in the roll."""
    side = cast(Side, {**spec, "faces": digits(roll.faces)})
    side.pop("determined", None)
    side.pop("aside", None)
    if not any(source.origin is Origin.HELPER for source in roll.pool.sources):
        side.pop("helpers", None)
    if roll.pool.determined:
        side["determined"] = True
    if roll.set_aside is not None:
        side["aside"] = digits(roll.set_aside)
    return side
