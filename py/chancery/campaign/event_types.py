"""The types of event that a campaign may hold, and the check on every event from outside."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Generic, NotRequired, Protocol, TypedDict, TypeGuard, TypeVar, cast

from chancery.campaign.events import REVISIONS, SECRET, AnyEvent, Entry, Event, EventId, Token
from chancery.campaign.formats import FORMAT, upgraded
from chancery.campaign.schema import SchemaError, check_all, validate
from chancery.campaign.state import COUNTS, DIGEST, State, Table
from chancery.campaign.text import Line, Name
from chancery.campaign.tuples import maker_of
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES

Data = TypeVar("Data")
# Takes a whole history, and gives the ids of the events in it that belong in the notebook.
SecretFinder = Callable[[Sequence[AnyEvent]], set[str]]

# Leaves every campaign a billion ticks before its clock would outgrow ten digits.
_LAST_ID = "9"
MOST_CALLED = 40
_make_event = maker_of(Event)


class EventType(Generic[Data]):
    """A kind of event: its stored name, the schema of its data, and what it does to the state.

    `fold` also gets the entry that the event is about, if this device holds it. It refuses an event by
    raising ChanceryError: a new action is then stopped, and a merged one set aside. `verify` checks what
    a schema cannot say, such as a count of faces. `precedent` names what an event settles for later play,
    such as a task's ruling, or gives "": a newcomer to a table is sent those events first.
    """

    def __init__(
        self,
        name: str,
        schema: type[Data],
        fold: Callable[[State, Event[Data], Entry | None], None] | None = None,
        *,
        verify: Callable[[Data], object] | None = None,
        is_roll: bool = False,
        has_result: bool = False,
        is_prepared: bool = False,
        is_unlisted: bool = False,
        binds: bool = True,
        precedent: Callable[[Data], str] | None = None,
        find_secrets: SecretFinder | None = None,
    ) -> None:
        self.name, self.schema, self._fold, self._verify = name, schema, fold, verify
        self.is_roll = is_roll
        # Shown as the latest result, as every roll is.
        self.has_result = has_result or is_roll
        # The GM's preparation, which stays in the notebook.
        self.is_prepared = is_prepared
        # Left out of a player's log, even if their device holds it.
        self.is_unlisted = is_unlisted or is_prepared
        # Whether the events about this one fall with it when it is undone.
        self.binds = binds
        self._precedent = precedent
        # For a type of format 1 that was sometimes preparation.
        self.find_secrets = find_secrets

    def matches(self, event: AnyEvent) -> TypeGuard[Event[Data]]:
        return event.kind == self.name

    def data_of(self, event: AnyEvent) -> Data:
        """The data of an event that has to be of this type."""
        if self.matches(event):
            return event.data
        raise ChanceryError(f"That entry is not of the kind “{self.name}”.")

    def among(self, events: Iterable[AnyEvent]) -> list[Event[Data]]:
        return [event for event in events if self.matches(event)]

    def precedent_of(self, event: AnyEvent) -> str:
        return self._precedent(event.data) if self._precedent and self.matches(event) else ""

    def validate(self, value: object) -> Data:
        data = validate(self.schema, value)
        if self._verify:
            self._verify(data)
        return data

    def check_all(self, values: Sequence[object]) -> None:
        check_all(self.schema, values)
        if self._verify:
            for data in cast("Sequence[Data]", values):
                self._verify(data)

    def fold(self, state: State, event: AnyEvent, about: Entry | None) -> None:
        if self._fold and self.matches(event):
            self._fold(state, event, about)


class AnyEventType(Protocol):
    """An `EventType` whose data is not known."""

    name: str
    is_roll: bool
    has_result: bool
    is_prepared: bool
    is_unlisted: bool
    binds: bool
    find_secrets: SecretFinder | None

    @property
    def schema(self) -> object: ...

    def precedent_of(self, event: AnyEvent) -> str: ...

    def validate(self, value: object) -> object: ...

    def check_all(self, values: Sequence[object]) -> None: ...

    def fold(self, state: State, event: AnyEvent, about: Entry | None) -> None: ...


class Recorder(Protocol):
    """Adds an event to a campaign: the page's `record`, or a `Play`'s."""

    def __call__(
        self, event_type: EventType[Data], data: Data, about: str = "", secret: bool = False
    ) -> Event[Data]: ...


class Nothing(TypedDict):
    """The data of an event that says all by its kind and by what it is about."""


class Correction(TypedDict):
    """What the event that this is about should have held."""

    kind: str
    data: object


class Call(TypedDict):
    """One check that is asked of some characters. Each answer is a roll about this event.

    A game adds the check itself.
    """

    characters: Annotated[list[Token], range(1, MOST_CALLED + 1)]
    title: Line
    # A party roll: every answer was thrown there and then, on one device.
    at_once: NotRequired[bool]
    # The answers make up one attempt, such as a contest, so they have no verdicts of their own.
    together: NotRequired[bool]
    # Names the task. A later call on the same subject takes this one's place for those whom it calls.
    subject: NotRequired[Annotated[str, range(2000)]]


class OldCall(TypedDict):
    """A call of format 1. It is only history: nobody owes it a roll."""

    characters: Annotated[list[Token], range(1, MOST_CALLED + 1)]
    title: Line
    # The parameters of a link to the check.
    values: Annotated[dict[Name, Annotated[str, range(4000)]], range(31)]


class Summary(TypedDict):
    """The state at one point, which stands in for history that this device does not hold."""

    entries: Annotated[int, range(10**7)]
    tables: dict[str, dict[str, object]]


class Carried(TypedDict):
    """Entries came here from an embed. `ids` has the id that each got here, by the one that it had there."""

    rolls: Annotated[int, range(1000)]
    ids: Annotated[dict[EventId, EventId], range(1000)]


CARRIED_IDS: Table[str] = Table("carried", EventId)


def _fold_carried(state: State, event: Event[Carried], about: Entry | None) -> None:
    for source, event_id in event.data["ids"].items():
        CARRIED_IDS.put(state, source, event_id)


UNDO = EventType("undo", Nothing)
CORRECT = EventType("correct", Correction)
SUMMARY = EventType("summary", Summary)
# For what both games' calls have in common. Each game has its own types of these two names.
CALL = EventType("call", Call)
END_CALL = EventType("end-call", Nothing)
OLD_CALL = EventType("old-call", OldCall, binds=False)
# About a secret roll, of which the table now has a copy.
REVEALED = EventType("revealed", Nothing)
# About an event of format 1 that was found to be preparation. It moves that event to the notebook.
WITHHELD = EventType("withheld", Nothing, is_unlisted=True)
CARRIED = EventType("carried", Carried, _fold_carried)
# These only keep the books, so nobody undoes or corrects one.
BOOKKEEPING = (SUMMARY.name, CARRIED.name)


def correction(event_type: EventType[Data], data: Data) -> Correction:
    return {"kind": event_type.name, "data": data}


class EventTypes:
    """One game's types of event, and the tables that they fill."""

    def __init__(self, game: str, types: Iterable[AnyEventType], tables: Iterable[Table[Any]]) -> None:
        self.game = game
        self.tables: dict[str, Table[Any]] = {CARRIED_IDS.name: CARRIED_IDS}
        self.tables |= {table.name: table for table in (COUNTS, DIGEST, *tables)}
        shared: list[AnyEventType] = [UNDO, CORRECT, SUMMARY, OLD_CALL, REVEALED, WITHHELD, CARRIED]
        self.by_name = {event_type.name: event_type for event_type in (*types, *shared)}
        self._prepared = {name for name, event_type in self.by_name.items() if event_type.is_prepared}

    def of(self, event: AnyEvent) -> AnyEventType:
        return self.by_name[event.kind]

    def exact(self, kind: str) -> EventType[object]:
        """A type by name, for recording data that came from an event of that type."""
        event_type = self.by_name[kind]
        assert isinstance(event_type, EventType)
        return event_type

    def is_in_notebook(self, event: AnyEvent) -> bool:
        """Format 1 marked nothing as secret, so its correction of preparation is known by what it holds."""
        kind = event.kind
        if kind == CORRECT.name:
            kind = CORRECT.data_of(event)["kind"]
        return kind in self._prepared or event.id.endswith(SECRET)

    def validate(self, record: object, version: int = FORMAT) -> AnyEvent:
        """Turn one JSON record of that format into an event of this one, or raise ChanceryError."""
        written: AnyEvent = validate(Event, record)
        [event] = self._upgraded([written], version)
        event = event._replace(data=self._named(event.kind).validate(event.data))
        self._verify_contents([event])
        return event

    def validate_all(self, records: Sequence[object], version: int = FORMAT) -> list[AnyEvent]:
        """The same for many records, and sooner. A refusal does not say which is at fault."""
        check_all(Event, records)
        written = [
            _make_event((record["id"], record["at"], record["kind"], record["data"], record.get("about", "")))
            for record in cast("Sequence[dict[str, object]]", records)
        ]
        events, by_kind = self._upgraded(written, version), defaultdict(list)
        for event in events:
            by_kind[event.kind].append(event.data)
        for kind, values in by_kind.items():
            self._named(kind).check_all(values)
        if CORRECT.name in by_kind or SUMMARY.name in by_kind:
            self._verify_contents(events)
        return events

    def _upgraded(self, written: list[AnyEvent], version: int) -> list[AnyEvent]:
        for event_id, _, kind, _, about in written:
            if event_id >= _LAST_ID:
                raise SchemaError("lies too far in the future", "id")
            if about >= event_id or (kind in REVISIONS and not about):
                raise SchemaError("must name an earlier entry", "about")
        try:
            return upgraded(self.game, version, written)
        except (LookupError, TypeError, AttributeError):
            # An upgrade takes its format's schema for granted, and these have not been checked yet.
            raise SchemaError(f"is not as format {version} wrote it", "data") from None

    def _named(self, kind: str) -> AnyEventType:
        if kind not in self.by_name:
            raise SchemaError(f"“{kind[:40]}” is not part of this game", "kind")
        return self.by_name[kind]

    def _verify_contents(self, events: list[AnyEvent]) -> None:
        """A correction holds another event's data, and a summary holds tables."""
        for event in events:
            if CORRECT.matches(event):
                self._verify_correction(event.data)
            elif SUMMARY.matches(event):
                self._verify_summary(event.data)

    def _verify_correction(self, corrected: Correction) -> None:
        if corrected["kind"] in (*REVISIONS, SUMMARY.name):
            raise SchemaError("cannot be corrected", "kind")
        self._named(corrected["kind"]).validate(corrected["data"])

    def _verify_summary(self, summary: Summary) -> None:
        for name, rows in summary["tables"].items():
            if name not in self.tables:
                raise SchemaError("is not a known table", name[:40])
            for row in rows.values():
                validate(self.tables[name].schema, row)


@cache
def event_types_of(game: str) -> EventTypes:
    package = import_module(f"chancery.campaign.{GAMES[game].package}")
    return EventTypes(game, package.EVENT_TYPES, package.TABLES)
