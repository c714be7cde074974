"""The kinds of event that a game's campaign may hold, and the check on every event from outside."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NamedTuple, TypedDict

from chancery.campaign.events import CORRECT, REVISIONS, SUMMARY, UNDO, Entry, Event, Token
from chancery.campaign.shapes import Misshapen, read
from chancery.campaign.state import COUNTS, DIGEST, HELD, LOCAL, SUMMARISED, State, Table
from chancery.campaign.text import Line, Name
from chancery.rules.games import GAMES

# The third argument is the entry that the event is about, if this device holds it.
Fold = Callable[[State, Event, Entry | None], None]

# Leaves every campaign a billion ticks before its clock would outgrow ten digits.
_LAST_ID = "9"


def changes_nothing(state: State, event: Event, about: Entry | None) -> None:
    """For events that only belong in the log."""


class Kind(NamedTuple):
    """A fold refuses an event by raising ChanceryError: a new action is stopped, a merged one set aside."""

    shape: Any
    fold: Fold = changes_nothing
    is_roll: bool = False
    # The GM's preparation, which a player's log leaves out.
    is_prepared: bool = False
    # Whether the events about this one fall with it when it is undone.
    binds: bool = True
    # For what a shape cannot say, such as a count of faces. Raises ChanceryError.
    verify: Callable[[Any], object] | None = None


class Nothing(TypedDict):
    pass


class Correction(TypedDict):
    kind: str
    data: Any


class Call(TypedDict):
    """The GM calls for a roll. Each answer is a roll about this event."""

    characters: Annotated[list[Token], range(1, 41)]
    title: Line
    # The parameters of a link to the check.
    values: Annotated[dict[Name, Annotated[str, range(4000)]], range(31)]


class Summary(TypedDict):
    """Stands in for history that this device does not hold."""

    entries: Annotated[int, range(10**7)]
    tables: dict[str, dict[str, Any]]


def _fold_summary(state: State, event: Event, about: Entry | None) -> None:
    summary: Summary = event.data
    if (HELD.get(state, "entries") or 0) >= summary["entries"]:
        return
    SUMMARISED.put(state, "upto", event.id)
    for name in (state.tables.keys() | summary["tables"].keys()) - LOCAL:
        rows = summary["tables"].get(name, {})
        for key in state.tables.get(name, {}).keys() | rows.keys():
            state.change(name, key, rows.get(key))


class Kinds:
    def __init__(self, kinds: dict[str, Kind], tables: tuple[Table[Any], ...]) -> None:
        self.tables = {table.name: table for table in (COUNTS, DIGEST, *tables)}
        self.by_name = kinds | {
            "call": Kind(Call, binds=False),
            "end-call": Kind(Nothing),
            UNDO: Kind(Nothing),
            CORRECT: Kind(Correction, verify=self._verify_correction),
            SUMMARY: Kind(Summary, _fold_summary, verify=self._verify_summary),
        }

    def admit(self, value: Any) -> Event:
        """Turn one JSON record into an event, or raise ChanceryError."""
        event: Event = read(Event, value)
        if event.id >= _LAST_ID:
            raise Misshapen("lies too far in the future", "id")
        if event.about >= event.id or (event.kind in REVISIONS and not event.about):
            raise Misshapen("must name an earlier entry", "about")
        return event._replace(data=self._data(event.kind, event.data))

    def _data(self, name: str, value: Any) -> Any:
        if name not in self.by_name:
            raise Misshapen(f"“{name[:40]}” is not part of this game", "kind")
        kind = self.by_name[name]
        data = read(kind.shape, value)
        if kind.verify:
            kind.verify(data)
        return data

    def _verify_correction(self, correction: Correction) -> None:
        if correction["kind"] in REVISIONS:
            raise Misshapen("cannot be corrected", "kind")
        self._data(correction["kind"], correction["data"])

    def _verify_summary(self, summary: Summary) -> None:
        for name, rows in summary["tables"].items():
            if name not in self.tables:
                raise Misshapen("is not a known table", name[:40])
            for row in rows.values():
                read(self.tables[name].shape, row)


@cache
def kinds_of(game: str) -> Kinds:
    package = import_module(f"chancery.campaign.{GAMES[game].package}")
    return Kinds(package.KINDS, package.TABLES)
