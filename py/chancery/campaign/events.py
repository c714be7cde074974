"""An event is one thing that happened. A campaign is a set of them, read in the order of their ids."""

from random import SystemRandom
from typing import Annotated, Any, NamedTuple

# Raise this whenever an older release could misread what is saved, a new kind of event included.
FORMAT = 1

# <clock>-<device><tab>. A summary borrows the id of the last event that it covers, plus a count.
EventId = Annotated[str, r"[0-9]{10}-[a-z0-9]{10}(\+[0-9]{7})?"]
Token = Annotated[str, r"[a-z0-9]{1,20}"]

UNDO, CORRECT, SUMMARY = "undo", "correct", "summary"
REVISIONS = (UNDO, CORRECT)


class Event(NamedTuple):
    id: EventId
    at: Annotated[int, range(10**10)]
    kind: str
    data: Any
    about: Annotated[str, r"([0-9]{10}-[a-z0-9]{10}(\+[0-9]{7})?)?"] = ""

    @property
    def device(self) -> str:
        return self.id[11:16]


class Entry(NamedTuple):
    """An event as it now stands: corrected, and with the later events that build on it."""

    event: Event
    undone: bool = False
    corrected: bool = False
    conflict: str = ""
    riders: tuple[Event, ...] = ()

    @property
    def stands(self) -> bool:
        return not self.undone and not self.conflict

    @property
    def latest(self) -> str:
        """The id of the newest event that has a part in this entry."""
        return max(event.id for event in (self.event, *self.riders))

    def ridden_by(self, kind: str) -> list[Event]:
        return [rider for rider in self.riders if rider.kind == kind]


def token(length: int) -> str:
    return "".join(SystemRandom().choices("abcdefghijklmnopqrstuvwxyz0123456789", k=length))


def clock_of(event_id: str) -> int:
    return int(event_id[:10] or 0)


def next_id(latest: str, now: int, writer: str) -> str:
    """The clock follows real time, yet always passes every event seen, so a wrong watch reorders nothing."""
    return f"{max(now, clock_of(latest) + 1):010}-{writer}"
