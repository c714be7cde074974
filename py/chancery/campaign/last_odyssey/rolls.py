"""A skill challenge's roll, and what it does to the obstacle and the ruling."""

from typing import Annotated, Literal, NotRequired, TypedDict

from chancery.campaign import prep
from chancery.campaign.event_types import EventType
from chancery.campaign.events import Entry, Event, Token, clock_of
from chancery.campaign.last_odyssey import obstacles, old_rulings, rulings
from chancery.campaign.last_odyssey.characters import Circumstances, Modifier, Score
from chancery.campaign.state import State, Table
from chancery.campaign.text import Line, key_of
from chancery.rules.dice import Outcome
from chancery.rules.last_odyssey import SIDES, Challenge, aided
from chancery.rules.last_odyssey.tables import Attribute

MOST_HELPERS = 20

Face = Annotated[int, range(1, SIDES + 1)]
Result = Literal["success", "failure"]


class Attempted(TypedDict):
    """Who tried what, at which obstacle, and how it went."""

    outcome: Result
    character: NotRequired[Token]
    goal: NotRequired[Line]
    task: NotRequired[rulings.Task]
    obstacle: NotRequired[rulings.Task]
    number: NotRequired[obstacles.Number]
    each: NotRequired[bool]
    legacy: NotRequired[bool]


class Roll(Attempted):
    """One d10, with the terms that it was rolled on."""

    attribute: Attribute
    score: Score
    modifier: Modifier
    face: Face
    typed: NotRequired[bool]
    circumstances: NotRequired[Circumstances]
    helpers: NotRequired[Annotated[list[Line], range(1, MOST_HELPERS + 1)]]
    # The modifier before the helpers' aid.
    unaided: NotRequired[Modifier]
    # These terms replace the ruling.
    overrules: NotRequired[bool]
    # The GM did not pick these terms for this situation, so they do not become its ruling.
    unfiled: NotRequired[bool]


# Without these, a roll can do no more than make its task's plain ruling.
_RULING_FIELDS = frozenset({"circumstances", "unaided", "overrules", "legacy"})
# The ids of the rolls that made or changed a ruling.
RULED_BY: Table[bool] = Table("ruled by", bool)


def result_of(outcome: Outcome) -> Result:
    return "success" if outcome is Outcome.SUCCESS else "failure"


def place_of(roll: Attempted) -> obstacles.Place | None:
    """The obstacle that a roll names. With none named, its task is its own obstacle."""
    name = roll.get("obstacle") or roll.get("task")
    return {"obstacle": name, "number": roll.get("number", 1)} if name else None


def obstacle_of(state: State, roll: Roll) -> obstacles.Obstacle | None:
    """The obstacle that a roll was made at, for as long as the campaign keeps track of it."""
    place = place_of(roll)
    if place and "legacy" in roll:
        place = obstacles.respelled(state, place)
    return place and obstacles.at_place(state, place)


def attempt_of(event_id: str, roll: Attempted) -> obstacles.Attempt:
    return {
        "roll": event_id,
        "character": roll.get("character", ""),
        "task": roll.get("task", ""),
        "result": roll["outcome"],
    }


def _verify(roll: Roll) -> None:
    if "unaided" in roll:
        aided(Challenge(roll["score"], roll["unaided"]), roll["modifier"])


def _precedent(roll: Roll) -> str:
    """Equal for rolls that may set the same ruling. A late joiner gets the first and last early."""
    if "task" not in roll or "unfiled" in roll:
        return ""
    situation = rulings.situation_key(rulings.situation(roll.get("circumstances", ()), "unaided" in roll))
    return str((key_of(roll["task"]), *situation, "overrules" in roll))


def _fold(state: State, event: Event[Roll], about: Entry | None) -> None:
    roll = event.data
    task, obstacle = roll.get("task"), roll.get("obstacle", "")
    if place := place_of(roll):
        enter_attempt(state, event, place)
    if task:
        is_routine = _RULING_FIELDS.isdisjoint(roll) and rulings.is_settled(state, task)
        filed_as = task if is_routine else _file_ruling(state, event, task)
        rulings.note_usage(state, filed_as, obstacle, clock_of(event.id))
    prep.note_played(state, task or roll["attribute"], obstacle)


def enter_attempt(state: State, event: Event[Attempted], place: obstacles.Place) -> None:
    roll = event.data
    if "legacy" in roll:
        place = obstacles.respelled(state, place)
    fresh: obstacles.Obstacle = {
        "obstacle": place["obstacle"],
        "number": place["number"],
        "named": "obstacle" in roll,
        "each": roll.get("each", False),
        "attempts": [attempt_of(event.id, roll)],
    }
    if goal := roll.get("goal"):
        fresh["goal"] = goal
    obstacles.add_attempt(state, fresh, "legacy" in roll)


def _file_ruling(state: State, event: Event[Roll], task: str) -> str:
    """Returns the task as it was filed, which in format 1 may be another spelling."""
    roll = event.data
    attribute, circumstances = roll["attribute"], roll.get("circumstances", ())
    variants: list[tuple[rulings.Variant, bool]] = []
    if "unfiled" not in roll:
        alone = rulings.make_variant(attribute, roll.get("unaided", roll["modifier"]), circumstances)
        variants.append((alone, roll.get("overrules", False)))
    if "unaided" in roll:
        # What aid is worth depends on the helpers, so the latest is the best guide.
        variants.append((rulings.make_variant(attribute, roll["modifier"], circumstances, aided=True), True))
    for variant, overrules in variants:
        changes = len(state.trail)
        if "legacy" in roll:
            task = old_rulings.file_variant(state, task, variant, overrules)
        else:
            rulings.file_variant(state, task, variant, overrules)
        if "aided" not in variant and state.has_changed(rulings.RULINGS.name, changes):
            RULED_BY.put(state, event.id, True)
    return task


ROLL = EventType("roll", Roll, _fold, is_roll=True, verify=_verify, precedent=_precedent)
