"""An open campaign: its archive and its ledger, kept in step."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar, cast

from chancery.campaign.archive import Archive, Chunk, find_in
from chancery.campaign.events import SUMMARY, Entry, Event, clock_of, next_id
from chancery.campaign.kinds import kinds_of
from chancery.campaign.ledger import Ledger
from chancery.campaign.party import TITLE
from chancery.campaign.state import COUNTS, LOCAL, State, Tables
from chancery.campaign.storage import Storage
from chancery.rules.games import GAMES

# Long work yields the share of it that is done, so that the page can show progress.
Progress = Generator[float, None, None]
Result = TypeVar("Result")

CHUNK = 200
# The newest events stay unsealed, so undoing one replays only a few.
RECENT = 50
# How far back the roller looks for the latest roll, for suggestions, or for something to undo.
REACH = 200
# Raise this when a fold or a table changes: older checkpoints are then rebuilt from the events.
FOLD_VERSION = 1


def finish(work: Generator[float, None, Result]) -> Result:
    """Run long work to its end at once, where there is no page to keep alive."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return cast("Result", end.value)


def game_of(campaign_id: str) -> str:
    return campaign_id.partition(".")[0]


class Campaign:
    """While `stale`, the state lags behind the events until `rebuild` has run."""

    def __init__(self, storage: Storage, campaign_id: str) -> None:
        self.id, self.game = campaign_id, game_of(campaign_id)
        self.kinds = kinds_of(self.game)
        self.archive = Archive(storage, campaign_id)
        self.ledger = Ledger(self.kinds, self._older)
        self.stale = False
        # The chunks that the ledger's starting tables add up, and those whose events it has seen.
        self._folded: list[Chunk] = []
        self._seen: set[str] = set()
        self.archive.refresh()
        self._resume(self.archive.read_checkpoint())
        self._catch_up()

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def name(self) -> str:
        return TITLE.get(self.state, "name") or f"{GAMES[self.game].name} campaign"

    @property
    def rolls(self) -> int:
        return COUNTS.get(self.state, "rolls") or 0

    @property
    def entries(self) -> int:
        return COUNTS.get(self.state, "entries") or 0

    @property
    def version(self) -> tuple[object, ...]:
        """Changes whenever the state or the log does."""
        return self.id, COUNTS.stamp(self.state), self.ledger.latest, self.stale

    @property
    def is_blank(self) -> bool:
        return not self.archive.loose and not self.archive.chunks

    def record(self, kind: str, data: Mapping[str, Any], about: str, writer: str, now: int) -> Event:
        """Add what a player just did, or raise ChanceryError and change nothing."""
        event_id = next_id(max([self.ledger.latest, *self.archive.loose]), now, writer)
        event = self.kinds.admit({"id": event_id, "at": now, "kind": kind, "data": data, "about": about})
        self.ledger.rehearse(event)
        self.merge([event])
        return event

    def holds(self, event_id: str) -> bool:
        return event_id in self.archive.loose or bool(find_in(self.archive.chunks.values(), event_id))

    def merge(self, events: Iterable[Event]) -> list[Event]:
        """Add a few admitted events by union, and return those that were new."""
        fresh = {event.id: event for event in events if not self.holds(event.id)}
        for event in fresh.values():
            self.archive.keep(event)
        self._catch_up()
        self.archive.save()
        return list(fresh.values())

    def merge_many(self, fresh: list[Event]) -> Progress:
        """Add admitted events that are not held yet, in order, sealing them as they come."""
        sealed = max(0, len(fresh) - RECENT) // CHUNK * CHUNK
        for start in range(0, sealed, CHUNK):
            self.archive.seal(fresh[start : start + CHUNK])
            self.archive.save()
            yield start / sealed
        self.merge(fresh[sealed:])

    def refresh(self) -> None:
        self.archive.refresh()
        self._catch_up()
        self.archive.save()

    def entry(self, event_id: str) -> Entry | None:
        event = self.ledger.find(event_id) or self.archive.loose.get(event_id)
        return self.ledger.entry(event) if event else None

    def history(self) -> Iterator[Entry]:
        """Newest first, read lazily."""
        return map(self.ledger.entry, self.archive.newest_first())

    def newest(self) -> Iterator[Event]:
        """The last few hundred events at most, newest first, without sorting the archive at every tap."""
        order, events = self.ledger.order[: -REACH - 1 : -1], self.ledger.events
        yield from map(events.__getitem__, order)
        yield from islice(self.archive.newest_first(), len(order), REACH)

    def recent(self) -> Iterator[Entry]:
        return map(self.ledger.entry, self.newest())

    def summary(self, recent: int) -> list[Event]:
        """All that a device without the history needs: a summary, then about this many newest events."""
        order = self.ledger.order
        upto = self.ledger.boundary(order[-recent - 1] if len(order) > recent else self.ledger.upto)
        since = [self.ledger.events[event_id] for event_id in order if event_id > upto]
        return [_summary(upto, self.ledger.tables_at(upto)), *since] if upto else since

    def rebuild(self) -> Progress:
        """Fold the whole history again. Play may add events meanwhile."""
        while self.stale:
            chunks, loose = list(self.archive.chunks.values()), list(self.archive.loose.values())
            ledger = Ledger(self.kinds, self._older)
            for done, chunk in enumerate(sorted(chunks)):
                ledger.learn(chunk.events.values())
                self.archive.release(chunk.events)
                yield done / len(chunks) * 0.4
            ledger.learn(loose)
            for done in range(0, len(ledger.order), CHUNK):
                ledger.advance(CHUNK)
                yield 0.4 + done / len(ledger.order) * 0.6
            self.ledger, self.stale = ledger, False
            self._folded, self._seen = [], {chunk.name for chunk in chunks}
            self._catch_up()
        self.tidy()

    @property
    def untidy(self) -> bool:
        return len(self.archive.loose) >= CHUNK + RECENT or len(self._folded) < len(self.archive.chunks)

    def tidy(self) -> None:
        """Seal older events and move the checkpoint up to them."""
        archive, ledger = self.archive, self.ledger
        if self.stale or not self.untidy:
            return
        full = max(0, len(archive.loose) - RECENT) // CHUNK * CHUNK
        loose = sorted(archive.loose)
        upto = ledger.boundary(max([*loose[:full][-1:], *(chunk.last for chunk in archive.chunks.values())]))
        older = [archive.loose[event_id] for event_id in loose if event_id <= upto]
        count = max(1, len(older) // CHUNK)
        for part in range(count if older else 0):
            archive.seal(older[part * len(older) // count : (part + 1) * len(older) // count])
        archive.save()
        self._folded, self._seen = list(archive.chunks.values()), set(archive.chunks)
        archive.write_checkpoint([FOLD_VERSION, upto, list(archive.chunks), ledger.tables_at(upto)])
        ledger.forget(upto)

    def _older(self, event_id: str) -> Event | None:
        return find_in(self._folded, event_id)

    def _resume(self, checkpoint: Any) -> None:
        if not checkpoint or checkpoint[0] != FOLD_VERSION:
            return
        _, upto, names, tables = checkpoint
        if all(name in self.archive.chunks for name in names):
            self.ledger = Ledger(self.kinds, self._older, tables, upto)
            self._folded, self._seen = [self.archive.chunks[name] for name in names], set(names)
        elif not self.is_blank:
            # Some history is unreadable, but the checkpoint still knows the characters and rulings.
            self.archive.keep(_summary(upto, tables))

    def _catch_up(self) -> None:
        archive, ledger = self.archive, self.ledger
        unseen = [archive.chunks[name] for name in archive.chunks.keys() - self._seen]
        self.stale = self.stale or len(unseen) > 2
        if self.stale:
            return
        events = [archive.loose[event_id] for event_id in archive.loose.keys() - ledger.events.keys()]
        for chunk in unseen:
            events += chunk.events.values()
            archive.release(chunk.events)
            self._seen.add(chunk.name)
        folded = {event.id for event in events if event.id <= ledger.upto and self._older(event.id)}
        archive.release(folded)
        fresh = sorted((event for event in events if event.id not in folded), key=lambda event: event.id)
        self.stale = not all(map(ledger.reaches, fresh))
        ledger.learn(filter(ledger.reaches, fresh))
        ledger.advance()


def _summary(upto: str, tables: Tables) -> Event:
    entries = tables.get(COUNTS.name, {}).get("entries", 0)
    shared = {name: rows for name, rows in tables.items() if name not in LOCAL}
    event_id = f"{upto.partition('+')[0]}+{entries:07}"
    return Event(event_id, clock_of(upto), SUMMARY, {"entries": entries, "tables": shared})
