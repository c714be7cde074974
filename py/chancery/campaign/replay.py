"""The fold from events to state. A late event or an undo replays only what came after it."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from zlib import crc32

from chancery.campaign import summaries
from chancery.campaign.event_types import (
    CALL,
    CORRECT,
    REVEALED,
    SUMMARY,
    UNDO,
    WITHHELD,
    EventTypes,
    Summary,
)
from chancery.campaign.events import REVISIONS, SECRET, AnyEvent, Entry, Event, Scope
from chancery.campaign.fingerprint import Fingerprint
from chancery.campaign.state import (
    CONFLICTS,
    CORRECTED,
    COUNTS,
    FOLLOW_UPS,
    HELD,
    LACKED,
    MOVED_TO_NOTEBOOK,
    SUMMARISED,
    UNDONE,
    Change,
    State,
    Step,
    Tables,
)
from chancery.campaign.tuples import maker_of
from chancery.rules.errors import ChanceryError

# How many undos of undos count. Longer chains than the app makes are ignored.
LONGEST_CHAIN = 8

# Where a replay stood before an event: the length of the trail, then the events held, the entries, the
# rolls, the sum of the held ids' checksums, and the notebook's share of the events and of that sum.
# Every event changes these totals, so they are kept off the trail.
Mark = tuple[int, int, int, int, int, int, int]


class Replay:
    """A state and the events that led to it, from the tables as they stood after the event `upto`.

    `settled` names the later events that those tables already allow for, such as the undo of an old entry.
    """

    def __init__(
        self,
        types: EventTypes,
        older: Callable[[str], AnyEvent | None],
        tables: Tables | None = None,
        upto: str = "",
        settled: Iterable[str] = (),
    ) -> None:
        self.types, self.older, self.upto, self.settled = types, older, upto, set(settled)
        self.state = State(tables)
        # The trail leads back to this id and no further.
        self.floor = upto
        # Summaries up to this id are known to stand in for nothing.
        self.whole_upto = ""
        self.has_summary = False
        self.events: dict[str, AnyEvent] = {}
        self.order: list[str] = []
        self._marks: list[Mark] = []
        self._revisions: dict[str, list[AnyEvent]] = {}

    @property
    def latest(self) -> str:
        return self.order[-1] if self.order else self.upto

    @property
    def folded(self) -> int:
        """How many of the events in `order` the state has taken in."""
        return len(self._marks)

    def fingerprint(self, scope: Scope) -> Fingerprint:
        _, held, _, _, digest, private, private_digest = self._mark()
        notebook = Fingerprint().joined(Fingerprint(private, private_digest))
        return notebook if scope == "notebook" else Fingerprint(held, digest).without(notebook)

    def reaches(self, event: AnyEvent) -> bool:
        """Whether the event can be taken in without stepping back past the `floor`."""
        if event.id in self.settled or not self.floor:
            return True
        return event.kind != SUMMARY.name and self.subject_of(event) > self.floor

    def subject_of(self, event: AnyEvent) -> str:
        """The id of the entry that an undo, a redo or a correction changes. Any other event's own id."""
        while event.kind in REVISIONS:
            if event.about not in self.events:
                return event.about
            event = self.events[event.about]
        return event.id

    def insert(self, events: Iterable[AnyEvent]) -> None:
        """Take events in, and step back to the first that they affect. `advance` catches up."""
        fresh = {event.id: event for event in events if event.id not in self.events}
        if not fresh:
            return
        self.events.update(fresh)
        first = min(fresh)
        for event in fresh.values():
            if (kind := event.kind) in REVISIONS:
                insort(self._revisions.setdefault(event.about, []), event, key=lambda revision: revision.id)
                first = min(first, self._first_affected(event))
            elif kind == SUMMARY.name:
                self.has_summary = True
        self._step_back(first)
        position = bisect_left(self.order, min(fresh))
        self.order[position:] = sorted([*self.order[position:], *fresh])

    def remove(self, events: Iterable[AnyEvent]) -> None:
        """Take back events that were inserted only to see what they would do."""
        for event in sorted(events, reverse=True):
            self._step_back(self._first_affected(event))
            if event.kind in REVISIONS:
                self._revisions[event.about].remove(event)
            del self.events[event.id], self.order[bisect_left(self.order, event.id)]

    def advance(self, steps: int | None = None) -> None:
        """Fold the next events, or all that are left."""
        marks, trail, types = self._marks, self.state.trail, self.types.by_name
        pending = self.order[len(marks) :] if steps is None else self.order[len(marks) : len(marks) + steps]
        if not pending:
            return
        state, revised, is_in_notebook = self.state, self._revisions, self.types.is_in_notebook
        _, held, entries, rolls, digest, private, private_digest = self._mark()
        for event in map(self.events.__getitem__, pending):
            event_id, _, kind, _, about = event
            mark = len(trail)
            marks.append((mark, held, entries, rolls, digest, private, private_digest))
            if kind == SUMMARY.name:
                self._set_totals(marks[-1])
                self._stand_in(*SUMMARY.among([event]))
                _, held, entries, rolls, digest, private, private_digest = self._mark()
                continue
            checksum = crc32(event_id.encode())
            held, entries, digest = held + 1, entries + 1, digest + checksum
            if is_private := is_in_notebook(event):
                private, private_digest = private + 1, private_digest + checksum
            elif kind == WITHHELD.name:
                if self._withhold(about):
                    private, private_digest = private + 1, private_digest + crc32(about.encode())
                continue
            if event_id in revised:
                for revision in self._live_revisions(event_id):
                    event = self._revised(event, revision)
                if UNDONE.get(self.state, event_id):
                    continue
                mark = len(trail)
            event_type = types[kind]
            if about and event_type.is_roll and self._is_undone_call(about):
                UNDONE.put(self.state, event_id, True)
                continue
            rolls += event_type.is_roll
            try:
                if about or is_private:
                    self._apply(event)
                else:
                    event_type.fold(state, event, None)
            except ChanceryError as refusal:
                self.state.rewind(mark)
                CONFLICTS.put(self.state, event_id, str(refusal))
            else:
                # The table's copy counts from now on.
                if kind == REVEALED.name:
                    rolls -= 1
        self._set_totals((len(trail), held, entries, rolls, digest, private, private_digest))

    def dry_run(self, event: AnyEvent) -> None:
        """Raise ChanceryError if the rules would refuse this as the next event."""
        mark = len(self.state.trail)
        try:
            self._apply(event)
        finally:
            self.state.rewind(mark)

    def find(self, event_id: str) -> AnyEvent | None:
        return self.events.get(event_id) or (self.older(event_id) if event_id <= self.upto else None)

    def entry(self, event: AnyEvent, find: Callable[[str], AnyEvent | None] | None = None) -> Entry:
        """The event as the log now has it. `find` is a quicker way to its follow-ups, if there is one."""
        tables, event_id = self.state.tables, event.id
        data = tables[CORRECTED.name].get(event_id)
        follow_ups: tuple[AnyEvent, ...] = ()
        if later := tables[FOLLOW_UPS.name].get(event_id):
            follow_ups = tuple(map(self._corrected, filter(None, map(find or self.find, later))))
        return Entry(
            event if data is None else event._replace(data=data),
            event_id in tables[UNDONE.name],
            data is not None,
            tables[CONFLICTS.name].get(event_id, ""),
            follow_ups,
        )

    def entries(self, newest_first: Iterable[AnyEvent]) -> Iterator[Entry]:
        """`entry` for a long run of events. Most have nothing to add, and a follow-up has just been read."""
        undone, corrected = UNDONE.of(self.state), CORRECTED.of(self.state)
        conflicts, followed = CONFLICTS.of(self.state), FOLLOW_UPS.of(self.state)
        follow_ups: dict[str, AnyEvent] = {}
        make_entry = maker_of(Entry)

        def find(event_id: str) -> AnyEvent | None:
            return follow_ups.pop(event_id, None) or self.find(event_id)

        for event in newest_first:
            event_id = event.id
            if event.about:
                follow_ups[event_id] = event
            if event_id in followed or event_id in undone or event_id in corrected or event_id in conflicts:
                yield self.entry(event, find)
            else:
                yield make_entry((event, False, False, "", ()))

    def tables_at(self, event_id: str) -> Tables:
        """A copy of the tables as they stood after that event."""
        mark = self._mark_after(event_id)
        past = State(self.state.at(mark[0]))
        self._set_totals(mark, past)
        return {name: rows for name, rows in past.tables.items() if rows}

    @property
    def origin(self) -> str:
        """A text that is equal for two replays which start from the same tables."""
        return f"{self.upto} {self._mark_after(self.upto)[1:]} {sorted(self.settled)}"

    def steps_back(self, places: Iterable[str]) -> list[Step]:
        """The steps from the last of these ids back to each earlier one, newest first."""
        steps = []
        for later, earlier in pairwise(sorted(places, reverse=True)):
            start, end, totals = self._mark_after(earlier), self._mark_after(later), State()
            self._set_totals(start, totals)
            trail = reversed(self.state.trail[start[0] : end[0]])
            oldest = {(table, key): (table, key, before) for table, key, before in trail}
            steps.append(Step(earlier, list(oldest.values()), dict(totals.tables)))
        return steps

    def begun_earlier(self, steps: Sequence[Step], older_events: Iterable[AnyEvent]) -> "Replay":
        """A replay of the same events from where the steps lead. `older_events` holds all since there."""
        past, upto = State(self.tables_at(self.upto)), steps[-1].upto
        for step in steps:
            for change in step.changes:
                past.change(*change)
        replay = Replay(self.types, self.older, past.tables | steps[-1].totals, upto)
        replay.whole_upto = self.whole_upto
        replay.insert([*(event for event in older_events if event.id > upto), *self.events.values()])
        replay.settled = {event.id for event in replay.events.values() if not replay.reaches(event)}
        return replay

    def drop_trail(self) -> None:
        """Give up stepping back from here. A long history's trail would keep every old record in memory."""
        self.state.trail.clear()
        self.floor = self.order[self.folded - 1]

    def forget(self, upto: str) -> None:
        """Let go of the events up to that one, which are in chunks now."""
        length, count = self._mark_after(upto)[0], bisect_right(self.order, upto)
        del self.order[:count], self.state.trail[:length]
        self.events = {event_id: self.events[event_id] for event_id in self.order}
        self._revisions = {target: later for target, later in self._revisions.items() if target > upto}
        self._marks = [(mark[0] - length, *mark[1:]) for mark in self._marks[count:]]
        self.upto, self.floor, self.settled = upto, upto, set()
        self.settled = {event.id for event in self.events.values() if not self.reaches(event)}

    def _mark(self) -> Mark:
        state = self.state
        return (
            len(state.trail),
            HELD.get(state, "entries") or 0,
            COUNTS.get(state, "entries") or 0,
            COUNTS.get(state, "rolls") or 0,
            HELD.get(state, "digest") or 0,
            HELD.get(state, "notebook") or 0,
            HELD.get(state, "notebook digest") or 0,
        )

    def _mark_after(self, event_id: str) -> Mark:
        position = bisect_right(self.order, event_id)
        return self._marks[position] if position < len(self._marks) else self._mark()

    def _set_totals(self, mark: Mark, state: State | None = None) -> None:
        _, held, entries, rolls, digest, private, private_digest = mark
        for table, totals in (
            (
                HELD,
                {"entries": held, "digest": digest, "notebook": private, "notebook digest": private_digest},
            ),
            (COUNTS, {"entries": entries, "rolls": rolls}),
        ):
            (state or self.state).replace(table.name, {key: total for key, total in totals.items() if total})

    def _first_affected(self, event: AnyEvent) -> str:
        while event.kind in REVISIONS and event.about in self.events:
            event = self.events[event.about]
        return event.id

    def _step_back(self, event_id: str) -> None:
        position = bisect_left(self.order, event_id)
        if position < len(self._marks):
            self.state.rewind(self._marks[position][0])
            self._set_totals(self._marks[position])
            del self._marks[position:]

    def _live_revisions(self, event_id: str, depth: int = 0) -> list[AnyEvent]:
        """The undos and corrections of an event that were not undone in their turn."""
        if depth > LONGEST_CHAIN:
            return []
        return [
            revision
            for revision in self._revisions.get(event_id, ())
            if all(later.kind != UNDO.name for later in self._live_revisions(revision.id, depth + 1))
        ]

    def _revised(self, event: AnyEvent, revision: AnyEvent) -> AnyEvent:
        if not CORRECT.matches(revision):
            UNDONE.put(self.state, event.id, True)
        elif revision.data["kind"] == event.kind:
            CORRECTED.put(self.state, event.id, revision.data["data"])
            return self._corrected(event)
        return event

    def _is_undone_call(self, event_id: str) -> bool:
        """A call and its answers are one action to undo."""
        event = self.find(event_id) if UNDONE.get(self.state, event_id) else None
        return event is not None and CALL.matches(event)

    def _corrected(self, event: AnyEvent) -> AnyEvent:
        data = CORRECTED.get(self.state, event.id)
        return event if data is None else event._replace(data=data)

    def _apply(self, event: AnyEvent) -> None:
        if event.kind in REVISIONS or event.kind == WITHHELD.name:
            return
        target = self.find(event.about) if event.about else None
        about = self.entry(target) if target else None
        if about and not about.is_effective and self.types.of(about.event).binds:
            raise ChanceryError("The entry that it followed no longer stands.")
        self._fold(event, about)
        if about:
            earlier = FOLLOW_UPS.get(self.state, event.about) or ()
            FOLLOW_UPS.put(self.state, event.about, [*earlier, event.id])

    def _fold(self, event: AnyEvent, about: Entry | None) -> None:
        """The rules check a secret roll, but it changes no table: players must reach the same ones."""
        event_type, mark = self.types.by_name[event.kind], len(self.state.trail)
        event_type.fold(self.state, event, about)
        if event.id.endswith(SECRET) and not event_type.is_prepared:
            self.state.rewind(mark)

    def _withhold(self, event_id: str) -> bool:
        """Move an event to the notebook, and say whether that takes one from the table's count here."""
        if MOVED_TO_NOTEBOOK.get(self.state, event_id):
            return False
        MOVED_TO_NOTEBOOK.put(self.state, event_id, True)
        event = self.find(event_id)
        return event is not None and event.kind != SUMMARY.name and not self.types.is_in_notebook(event)

    def _stand_in(self, summary: Event[Summary]) -> None:
        """A summary counts only for as long as some of what it covers is missing."""
        lacked = summary.data["entries"] - (HELD.get(self.state, "entries") or 0)
        is_whole = lacked <= 0 and self.find(summaries.last_covered(summary.id)) is not None
        if is_whole or summary.id <= self.whole_upto:
            return
        summaries.stand_in(self.state, summary, self._changes_newest_first(), self._is_statement)
        SUMMARISED.put(self.state, "upto", summary.id)
        LACKED.put(self.state, "entries", max(lacked, 1))

    def _changes_newest_first(self) -> Iterator[tuple[AnyEvent, Sequence[Change]]]:
        for position in reversed(range(len(self._marks) - 1)):
            start, end = self._marks[position][0], self._marks[position + 1][0]
            yield self.events[self.order[position]], self.state.trail[start:end]

    def _is_statement(self, event: AnyEvent) -> bool:
        return event.kind in ("title", "edit") or self.types.of(event).is_unlisted
