"""Game nights and scenes. The GM ends either; a long pause ends a night; midnight ends nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, tee
from typing import Annotated, Literal, NotRequired, TypedDict

from chancery.campaign.event_types import EventType
from chancery.campaign.events import AnyEvent, Entry, Event, EventId, clock_of
from chancery.campaign.schema import without_empty
from chancery.campaign.state import State
from chancery.campaign.text import Line, clean
from chancery.rules.errors import ChanceryError

LONG_PAUSE = 6 * 3600
# How many obstacles an ending can keep, and how many of those that it leaves it names.
MOST_NAMED = 40
# A longer night is read in parts, and a clock that could vouch for a pause is looked for this far back.
_PART = 400

Ended = Literal["scene", "night", "pause"]


class Place(TypedDict):
    """An obstacle, by its name and its number among those of that name."""

    obstacle: Line
    number: Annotated[int, range(1, 10**7)]


Places = Annotated[list[Place], range(MOST_NAMED + 1)]


class Ending(TypedDict):
    """The end of a scene or a night. It leaves behind every open obstacle that it does not keep."""

    ends: Ended
    title: NotRequired[Line]
    kept: NotRequired[Places]
    # The latest of those left behind, so that they can be named, and kept after all.
    left: NotRequired[Places]
    # A pause is noticed only once it is over. What was tried after this event belongs to the new night.
    upto: NotRequired[EventId]


@dataclass(eq=False)
class Night:
    """One game night. `began` is the time of the earliest of its entries that has been read."""

    began: int


def ending_type(leave_behind: Callable[[State, Ending], None] | None = None) -> EventType[Ending]:
    """A game's event for endings. Only one that has obstacles needs a fold."""

    def fold(state: State, event: Event[Ending], about: Entry | None) -> None:
        if leave_behind:
            leave_behind(state, event.data)

    return EventType("ending", Ending, fold)


# For recording and reading endings in any game, and the whole of them in one without obstacles.
ENDING = ending_type()


def ends_night(event: AnyEvent) -> bool:
    """Whether the event ends a night, by the GM's word or after a pause."""
    return ENDING.matches(event) and event.data["ends"] != "scene"


def ending_of(
    ends: Ended, open_places: Sequence[Place], kept: Sequence[Place] = (), title: str = ""
) -> Ending:
    """`open_places` are the obstacles in the party's way, latest first."""
    if len(kept) > MOST_NAMED:
        raise ChanceryError(f"An ending can keep {MOST_NAMED} obstacles at most.")
    left = [place for place in open_places if place not in kept][:MOST_NAMED]
    return without_empty(Ending(ends=ends, title=clean(title, "The title"), kept=list(kept), left=left))


def keeping(ending: Ending, place: Place) -> Ending:
    """The same ending, had it kept that obstacle too."""
    left = [other for other in ending.get("left", ()) if other != place]
    changed: Ending = {**ending, "kept": [*ending.get("kept", ()), place], "left": left}
    return without_empty(changed)


def by_night(newest_first: Iterable[Entry]) -> Iterator[tuple[Night, list[Entry]]]:
    """The entries in parts, newest first. A part is a whole night, unless that night is very long."""
    rest = iter(newest_first)
    # Each device's earliest event so far, which is its next after the entry being read.
    next_of: dict[str, AnyEvent] = {}
    night, part, clock = Night(0), list[Entry](), 0
    while entry := next(rest, None):
        event, later_clock = entry.event, clock
        clock = clock_of(event.id)
        if part:
            is_over = event.kind == ENDING.name and _is_ended_by(entry)
            if not is_over and later_clock - clock >= LONG_PAUSE:
                rest, older = tee(rest)
                is_over = _is_vouched_for(chain([entry], islice(older, _PART)), next_of)
                # The copy would otherwise hold on to all that is read from here on.
                del older
            if is_over or len(part) == _PART:
                yield night, part
                night, part = Night(0) if is_over else night, []
        part.append(entry)
        night.began, next_of[event.device] = event.at, event
    if part:
        yield night, part


def _is_ended_by(ending: Entry) -> bool:
    return ENDING.data_of(ending.event)["ends"] == "night" and ending.is_effective


def _is_vouched_for(before: Iterable[Entry], next_of: Mapping[str, AnyEvent]) -> bool:
    """Whether a jump in the campaign's time was a pause, and not the arrival of a clock that runs ahead.

    The last device to act before it, of those that also acted after it, decides by its own clock.
    """
    for entry in before:
        if after := next_of.get(entry.event.device):
            return after.at - entry.event.at >= LONG_PAUSE
    return False
