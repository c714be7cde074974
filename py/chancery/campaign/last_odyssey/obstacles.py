"""Obstacles, and the approaches to them that have failed.

An obstacle is known by its name and a number, so two devices that name the same door mean the same door.
"""

from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Annotated, Literal, NotRequired, TypedDict

from chancery.campaign.event_types import EventType, Nothing
from chancery.campaign.events import Entry, Event, EventId, Token
from chancery.campaign.last_odyssey.rulings import FORMER_NAMES, Task, was_called
from chancery.campaign.last_odyssey.spellings import keys_like, loose_key, note_spelling
from chancery.campaign.party import CHARACTERS, name_of
from chancery.campaign.state import State, Table
from chancery.campaign.text import Line, key_of
from chancery.rules.errors import ChanceryError

NUMBERS = range(1, 10**7)

Number = Annotated[int, NUMBERS]
ChangeKind = Literal["each", "shared", "reopen", "leave"]
# Tells whether two tasks are one: `key_of`, or `loose_key` for an event of format 1.
KeyFunction = Callable[[str], str]


class Attempt(TypedDict):
    """One character's latest roll of one task at an obstacle."""

    roll: EventId
    character: Annotated[str, range(21)]
    task: Line
    result: Literal["success", "failure", "fortune", "reopened"]


class Place(TypedDict):
    """Which obstacle is meant."""

    obstacle: Task
    number: Number


class Obstacle(Place):
    # False when a task stands in as its own obstacle.
    named: bool
    each: bool
    attempts: Annotated[list[Attempt], range(1, 10**5)]
    goal: NotRequired[Line]


class Change(Place):
    change: ChangeKind
    # Reopens one approach, for one character where each faces it alone. Without these, all are reopened.
    task: NotRequired[Task]
    character: NotRequired[Token]
    legacy: NotRequired[bool]


OBSTACLES: Table[list[Obstacle]] = Table("obstacles", list[Obstacle])
# The number of the last obstacle of each name that is over, so that the next of that name is a new one.
OVER: Table[int] = Table("over", Number)
# The latest obstacle that needs no remembering stays a while, so that it can be switched after the roll.
LINGERING: Table[Place] = Table("lingering", Place)


def of_name(state: State, name: str) -> list[Obstacle]:
    return OBSTACLES.get(state, key_of(name)) or []


def find(state: State, name: str, number: int) -> Obstacle | None:
    return _numbered(of_name(state, name), number)


def at_place(state: State, place: Place) -> Obstacle | None:
    return find(state, place["obstacle"], place["number"])


def _numbered(same_name: list[Obstacle], number: int) -> Obstacle | None:
    for obstacle in same_name:
        if obstacle["number"] == number:
            return obstacle
    return None


def next_number(state: State, name: str) -> int:
    numbers = [obstacle["number"] for obstacle in of_name(state, name)]
    return max([OVER.get(state, key_of(name)) or 0, *numbers]) + 1


def open_named(state: State, name: str) -> list[Obstacle]:
    """The obstacles of that name that still stand, oldest first."""
    return [obstacle for obstacle in of_name(state, name) if not is_overcome(state, obstacle)]


def open_under_former_names(state: State, task: str) -> Iterator[Obstacle]:
    """Where a task stood in as its own obstacle before its ruling was renamed."""
    for former in FORMER_NAMES.get(state, key_of(task)) or ():
        for obstacle in open_named(state, former["task"]):
            if not obstacle["named"] and obstacle["attempts"][0]["roll"] < former["until"]:
                yield obstacle


def just_overcome(state: State, name: str) -> Obstacle | None:
    """The latest obstacle of that name, if it is overcome and can still be switched."""
    latest = find(state, name, next_number(state, name) - 1)
    return latest if latest and is_overcome(state, latest) else None


def who_is_past(obstacle: Obstacle) -> set[str]:
    attempts = obstacle["attempts"]
    return {attempt["character"] for attempt in attempts if attempt["result"] in ("success", "fortune")}


def is_overcome(state: State, obstacle: Obstacle) -> bool:
    """One success clears a shared obstacle. Otherwise the whole party must be past it."""
    past = who_is_past(obstacle)
    if not past or not obstacle["each"]:
        return bool(past)
    members = {key for key, member in CHARACTERS.of(state).items() if not member.get("retired")}
    return (
        bool(members) and past >= members and all(tried["character"] in past for tried in failures(obstacle))
    )


def is_in_the_way(state: State, obstacle: Obstacle) -> bool:
    """Whether it is worth listing: a bare task is one only while someone's failure at it stands."""
    return bool(obstacle["named"] or failures(obstacle)) and not is_overcome(state, obstacle)


def leave_behind(state: State, obstacle: Obstacle) -> None:
    _drop(state, obstacle, over=True)


def holds_back(state: State, obstacle: Obstacle, character: str) -> bool:
    return character not in who_is_past(obstacle) and not is_overcome(state, obstacle)


def failures(obstacle: Obstacle) -> list[Attempt]:
    return [attempt for attempt in obstacle["attempts"] if attempt["result"] == "failure"]


def closed_by(
    state: State, obstacle: Obstacle, task: str, character: str, key: KeyFunction = key_of
) -> Attempt | None:
    """The failure that bars this approach: anyone's at a shared obstacle, otherwise the roller's own."""
    if not task:
        return None
    for attempt in failures(obstacle):
        if obstacle["each"] and attempt["character"] != character:
            continue
        if key(attempt["task"]) == key(task) or was_called(state, task, attempt["task"], attempt["roll"]):
            return attempt
    return None


def already_failed(state: State, attempt: Attempt) -> str:
    return f"{name_of(state, attempt['character'])} has already failed at “{attempt['task']}”."


def respelled(state: State, place: Place) -> Place:
    """The obstacle that an event of format 1 means, which may be kept under another spelling."""
    for key in keys_like(state, place["obstacle"]):
        for obstacle in OBSTACLES.get(state, key) or ():
            if obstacle["number"] == place["number"]:
                return {"obstacle": obstacle["obstacle"], "number": place["number"]}
    return {"obstacle": place["obstacle"], "number": place["number"]}


def add_attempt(state: State, fresh: Obstacle, is_legacy: bool) -> None:
    """Enter the one attempt that `fresh` holds, at that obstacle if it is known and as a new one if not."""
    name, number = fresh["obstacle"], fresh["number"]
    known = find(state, name, number)
    if known is None:
        if is_legacy:
            last_over = max(OVER.get(state, key) or 0 for key in keys_like(state, name))
        else:
            last_over = OVER.get(state, key_of(name)) or 0
        # A roll that crossed with the obstacle's end does not bring it back.
        if last_over != number:
            _store(state, fresh)
        if is_legacy:
            note_spelling(state, name)
        return
    (attempt,) = fresh["attempts"]
    key = loose_key if is_legacy else key_of
    if failed := closed_by(state, known, attempt["task"], attempt["character"], key):
        raise ChanceryError(already_failed(state, failed))
    _store(state, {**fresh, **known, "attempts": _with_attempt(known, attempt, key)})


def turn_by_fortune(state: State, obstacle: Obstacle, roll: str) -> bool:
    """Turn that roll's attempt into good fortune, and say whether there was one to turn."""
    attempts: list[Attempt] = [
        {**attempt, "result": "fortune"} if attempt["roll"] == roll else attempt
        for attempt in obstacle["attempts"]
    ]
    if attempts == obstacle["attempts"]:
        return False
    _store(state, {**obstacle, "attempts": attempts})
    return True


def restore_attempt(state: State, obstacle: Obstacle, attempt: Attempt) -> None:
    """Put an earlier attempt back in the place of the second try that followed it."""
    _store(state, {**obstacle, "attempts": _with_attempt(obstacle, attempt, key_of)})


def reopening(obstacle: Obstacle, attempt: Attempt) -> Change:
    change = changing(obstacle, "reopen")
    if attempt["task"]:
        change["task"] = attempt["task"]
    if obstacle["each"] and attempt["character"]:
        change["character"] = attempt["character"]
    return change


def changing(place: Place, change: ChangeKind) -> Change:
    return {"obstacle": place["obstacle"], "number": place["number"], "change": change}


def _with_attempt(obstacle: Obstacle, attempt: Attempt, key: KeyFunction) -> list[Attempt]:
    """The attempts, with this one replacing the same character's earlier try of the same task."""
    same = (attempt["character"], key(attempt["task"]))
    others = [other for other in obstacle["attempts"] if (other["character"], key(other["task"])) != same]
    return [*others, attempt]


def _fold_change(state: State, event: Event[Change], about: Entry | None) -> None:
    change = event.data
    obstacle = at_place(state, respelled(state, change) if "legacy" in change else change)
    if obstacle is None:
        raise ChanceryError("That obstacle is already behind the party.")
    if change["change"] == "leave":
        leave_behind(state, obstacle)
    elif change["change"] == "reopen":
        attempts: list[Attempt] = [
            {**attempt, "result": "reopened"} if _reopens(change, attempt) else attempt
            for attempt in obstacle["attempts"]
        ]
        _store(state, {**obstacle, "attempts": attempts})
    else:
        _store(state, {**obstacle, "each": change["change"] == "each"})


def _fold_move_on(state: State, event: Event[Nothing], about: Entry | None) -> None:
    for same_name in list(OBSTACLES.of(state).values()):
        for obstacle in same_name:
            leave_behind(state, obstacle)


def _reopens(change: Change, attempt: Attempt) -> bool:
    key = loose_key if "legacy" in change else key_of
    return (
        attempt["result"] == "failure"
        and key(change.get("task", attempt["task"])) == key(attempt["task"])
        and change.get("character", attempt["character"]) == attempt["character"]
    )


def _is_settled(state: State, obstacle: Obstacle) -> bool:
    """Whether there is nothing to keep track of: it is overcome, or is a bare task that nobody failed."""
    for attempt in obstacle["attempts"]:
        if obstacle["named"] or attempt["result"] in ("failure", "reopened"):
            return is_overcome(state, obstacle)
    return True


def _store(state: State, obstacle: Obstacle) -> None:
    name, number = obstacle["obstacle"], obstacle["number"]
    key, same_name = key_of(name), [obstacle]
    if known := OBSTACLES.get(state, key):
        same_name = sorted([*_others(known, obstacle), obstacle], key=itemgetter("number"))
    OBSTACLES.put(state, key, same_name)
    if _is_settled(state, obstacle):
        place = LINGERING.get(state, "latest")
        earlier = place and at_place(state, place)
        if earlier and earlier is not obstacle and _is_settled(state, earlier):
            _drop(state, earlier, over=not earlier["each"] and is_overcome(state, earlier))
        LINGERING.put(state, "latest", {"obstacle": name, "number": number})


def _drop(state: State, obstacle: Obstacle, over: bool) -> None:
    key = key_of(obstacle["obstacle"])
    OBSTACLES.put(state, key, _others(OBSTACLES.get(state, key) or [], obstacle) or None)
    if over:
        OVER.put(state, key, max(obstacle["number"], OVER.get(state, key) or 0))


def _others(same_name: list[Obstacle], obstacle: Obstacle) -> list[Obstacle]:
    return [other for other in same_name if other["number"] != obstacle["number"]]


CHANGE_OBSTACLE = EventType("obstacle", Change, _fold_change)
# The party leaves every open obstacle behind.
MOVE_ON = EventType("move-on", Nothing, _fold_move_on)
