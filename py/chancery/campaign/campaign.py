"""An open campaign: its archive and its replay, kept in step."""

import time
from collections.abc import Generator, Iterable, Iterator
from itertools import islice, takewhile
from typing import TypeVar, cast

from chancery.campaign import clock
from chancery.campaign.archive import Archive, Checkpoint, Chunk, find_in, game_of
from chancery.campaign.effects import Effects, effects_between, snapshot, watched_tables
from chancery.campaign.event_types import CALL, SUMMARY, UNDO, EventType, event_types_of
from chancery.campaign.events import REVISIONS, SECRET, AnyEvent, Entry, Event, Scope, next_id
from chancery.campaign.fingerprint import Fingerprint
from chancery.campaign.formats import FORMAT, upgraded
from chancery.campaign.gaps import SOURCES, Expected, Gap, Source
from chancery.campaign.party import TITLE
from chancery.campaign.refold import Refold
from chancery.campaign.replay import LONGEST_CHAIN, Replay
from chancery.campaign.state import COUNTS, HELD, LACKED, MOVED_TO_NOTEBOOK, SUMMARISED, State, Step
from chancery.campaign.storage import Storage
from chancery.campaign.summaries import summary_of
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES

# Long work yields the share of it that is done, so that the page can show progress.
Progress = Generator[float, None, None]
Result = TypeVar("Result")
Data = TypeVar("Data")

CHUNK = 200
# The newest events stay unsealed, so undoing one replays only a few.
RECENT = 50
# How far back the roller looks for the latest roll, for suggestions, or for something to undo.
REACH = 200
# How many chunks back an undo can go before it has to fold the whole history again.
_MOST_STEPS = 10
_TRAIL_FOR = (_MOST_STEPS + 2) * CHUNK
# Raise this when a fold or a table changes: older checkpoints are then rebuilt from the events.
FOLD_VERSION = 3


def finish(work: Generator[float, None, Result]) -> Result:
    """Run long work to its end at once, where there is no page to keep alive."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return cast("Result", end.value)


class Campaign:
    """A campaign's events and their state. While `stale`, the state lags until `rebuild` has run."""

    def __init__(self, storage: Storage, campaign_id: str) -> None:
        self.id, self.game = campaign_id, game_of(campaign_id)
        self.types = event_types_of(self.game)
        self.archive = Archive(storage, campaign_id)
        self.replay = Replay(self.types, self._older)
        self.stale = False
        # The chunks that the replay's starting tables add up, and those whose events it has seen.
        self._folded: list[Chunk] = []
        self._seen: set[str] = set()
        # Work that the next rebuild need not do again.
        self._refold: Refold | None = None
        # The steps back from the replay's start, if they are not the stored ones.
        self._steps: list[Step] | None = None
        self.archive.refresh()
        self._resume(self.archive.read_checkpoint())
        self._catch_up()

    @property
    def state(self) -> State:
        return self.replay.state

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
    def held(self) -> int:
        """How many entries are here. `entries` also counts those that a summary stands in for."""
        return HELD.get(self.state, "entries") or 0

    @property
    def contents(self) -> tuple[int, int]:
        """A count and a digest, which are equal only where the very same entries are held."""
        return self.held, HELD.get(self.state, "digest") or 0

    @property
    def gaps(self) -> list[Gap]:
        """The history that this device is known to lack."""
        gaps = [gap for source in SOURCES if (gap := self.gap(source))]
        if lacked := LACKED.get(self.state, "entries"):
            gaps.append(Gap("summary", lacked))
        return [*gaps, Gap("damage", 0)] if self.archive.damaged else gaps

    def gap(self, source: Source) -> Gap | None:
        """What is still missing of the entries that were expected from there."""
        entries, upto = self.archive.note(source, Expected())
        missing = entries - self.held_upto(upto) if upto else entries
        return Gap(source, missing) if missing > 0 else None

    def give_up_restoring(self) -> None:
        """Count what a restore left out as entries that a backup did not bring."""
        self.expect("backup", *self.archive.note("restore", Expected()))
        self.expect("restore", 0)

    def expect(self, source: Source, entries: int, upto: str = "") -> None:
        """Note how many entries are still missing, or 0 for none. The note outlasts a reload.

        With `upto`, `entries` is how many exist up to that id, and the gap closes as they arrive.
        """
        if Expected(entries, upto) != self.archive.note(source, Expected()):
            self.archive.set_note(source, Expected(entries, upto) if entries else None)
            self.archive.save()

    def mark_whole(self) -> None:
        """Take another device's word that nothing is missing here. The summaries held stop standing in."""
        if summarised := SUMMARISED.get(self.state, "upto"):
            self.archive.set_note("whole", summarised)
            self._add([])
        for source in SOURCES:
            self.expect(source, 0)

    @property
    def whole_upto(self) -> str:
        """The id of the last summary that `mark_whole` did away with."""
        return self.archive.note("whole", "")

    @property
    def is_filling(self) -> bool:
        """Whether a table is still sending history. Play goes on meanwhile, even while `stale`."""
        return self.gap("table") is not None

    def held_upto(self, upto: str) -> int:
        """How many of the entries here are no later than that id."""
        later = takewhile(lambda event: event.id > upto, self.archive.newest_first())
        return self.held - sum(event.kind != SUMMARY.name for event in later)

    @property
    def version(self) -> tuple[object, ...]:
        """A value that changes whenever the state or the log does."""
        return self.id, COUNTS.stamp(self.state), self.replay.latest, self.stale

    @property
    def is_blank(self) -> bool:
        return not self.archive.unchunked and not self.archive.chunks

    def propose(
        self, event_type: EventType[Data], data: Data, about: str, writer: str, now: int, secret: bool = False
    ) -> Event[Data]:
        """The event that `record` would add. Raises ChanceryError if it could not take effect."""
        if secret and not event_type.is_roll and event_type.name != CALL.name:
            raise ChanceryError("Only a roll can be made in secret.")
        target = self.find(about) if about else None
        if secret or (target and self.scope_of(target) == "notebook"):
            writer += SECRET
        latest = self._latest
        anchor = clock.after_hearing(self._anchor, latest, self.newest(), now)
        event = Event(next_id(latest, anchor.time(now), writer), now, event_type.name, data, about)
        event = event._replace(data=event_type.data_of(self.types.validate(event._asdict())))
        if event.kind in REVISIONS:
            self._check_revision(event)
        self.replay.dry_run(event)
        return event

    def record(
        self, event_type: EventType[Data], data: Data, about: str, writer: str, now: int, secret: bool = False
    ) -> Event[Data]:
        """Add what a player just did, or raise ChanceryError and change nothing.

        A `secret` roll stays in the GM's notebook, as does whatever is about an event there.
        """
        event = self.propose(event_type, data, about, writer, now, secret)
        self._hear_the_time(now)
        if foreseen := self._foreseen_as(event):
            event = event._replace(id=foreseen.id, at=foreseen.at)
        else:
            self._refold = None
        self._set_anchor(clock.after_recording(self._anchor, event))
        self._add([event])
        return event

    def foresee(self, fresh: list[AnyEvent]) -> Generator[float, None, Effects]:
        """What these new events would do to the entries here. Nothing changes."""
        if self.stale:
            yield from self.rebuild()
        replay = self.replay
        before = snapshot(watched_tables(self.types), replay.state)
        if len(fresh) <= CHUNK and all(map(replay.reaches, fresh)):
            try:
                replay.insert(fresh)
                replay.advance()
                return effects_between(self.types, before, replay.state)
            finally:
                replay.remove(fresh)
                replay.advance()
        refold = self._shortest_refold(fresh)
        yield from refold.read()
        refold.suppose(fresh)
        yield from refold.fold(_TRAIL_FOR)
        self._refold = refold
        return effects_between(self.types, before, refold.replay.state)

    def fingerprint(self, scope: Scope) -> Fingerprint:
        """Of the events held, as far as the state has taken them in."""
        return self.replay.fingerprint(scope)

    def scope_of(self, event: AnyEvent) -> Scope | None:
        """Which devices should hold the event. None for a summary, which is no part of the history."""
        if event.kind == SUMMARY.name:
            return None
        is_private = self.types.is_in_notebook(event) or MOVED_TO_NOTEBOOK.get(self.state, event.id)
        return "notebook" if is_private else "table"

    def find(self, event_id: str) -> AnyEvent | None:
        """An event as it was stored, even while the state is stale."""
        return self.archive.unchunked.get(event_id) or find_in(self.archive.chunks.values(), event_id)

    def holds(self, event_id: str) -> bool:
        return self.find(event_id) is not None

    def merge(self, events: Iterable[AnyEvent]) -> list[AnyEvent]:
        """Add a few validated events by union, and return those that were new."""
        fresh = list({event.id: event for event in events if not self.holds(event.id)}.values())
        self._add(fresh)
        self._hear_the_time(int(time.time()))
        return fresh

    def merge_many(self, fresh: list[AnyEvent]) -> Progress:
        """Add validated events that are not held yet, in order, sealing them as they come."""
        sealed = max(0, len(fresh) - RECENT) // CHUNK * CHUNK
        for start in range(0, sealed, CHUNK):
            events = fresh[start : start + CHUNK]
            self._refold = self._refold or self._new_refold()
            self._refold.confirm(events, self.archive.seal(events))
            self.archive.save()
            yield start / sealed
        self.merge(fresh[sealed:])

    def refresh(self) -> None:
        """Take in what other tabs wrote."""
        self.archive.refresh()
        self._catch_up()
        self.archive.save()

    def entry(self, event_id: str) -> Entry | None:
        event = self.replay.find(event_id) or self.archive.unchunked.get(event_id)
        return self.replay.entry(event) if event else None

    def chain_from(self, event_id: str) -> list[str]:
        """That id, then those of the entries that it undoes or corrects in turn, back to the first."""
        chain = [event_id]
        while (entry := self.entry(chain[-1])) and entry.event.kind in REVISIONS:
            chain.append(entry.event.about)
        return chain

    def history(self) -> Iterator[Entry]:
        """Every entry, newest first, read lazily."""
        return self.replay.entries(self.archive.newest_first())

    def newest(self) -> Iterator[AnyEvent]:
        """The last few hundred events at most, newest first, without sorting the archive at every tap."""
        order, events = self.replay.order[: -REACH - 1 : -1], self.replay.events
        yield from map(events.__getitem__, order)
        yield from islice(self.archive.newest_first(), len(order), REACH)

    def recent(self) -> Iterator[Entry]:
        return map(self.replay.entry, self.newest())

    def rebuild(self) -> Progress:
        """Fold the history again, if the state is stale. Play may add events meanwhile."""
        while self.stale:
            refold = self._refold if self._refold and not self._refold.supposed else self._shortest_refold([])
            self._refold = None
            yield from refold.read()
            yield from refold.fold(_TRAIL_FOR)
            self.replay, self.stale = refold.replay, False
            self._folded, self._seen, self._steps = refold.folded, refold.chunks, refold.steps
            self._catch_up()
            self._hear_the_time(int(time.time()))
        self.compact()
        self.close_gaps()

    def close_gaps(self) -> None:
        """Stop expecting the entries that have arrived and are saved."""
        if not self.stale and not self.archive.unsaved:
            for source in SOURCES:
                if self.gap(source) is None:
                    self.expect(source, 0)

    @property
    def needs_compacting(self) -> bool:
        return len(self.archive.unchunked) >= CHUNK + RECENT or len(self._folded) < len(self.archive.chunks)

    def compact(self) -> None:
        """Seal older events and move the checkpoint up to them."""
        archive, replay = self.archive, self.replay
        if self.stale or not self.needs_compacting:
            return
        full = max(0, len(archive.unchunked) - RECENT) // CHUNK * CHUNK
        unchunked = sorted(archive.unchunked)
        # A summary that stands in needs every event before it, so the checkpoint must lie past it.
        summarised = SUMMARISED.get(self.state, "upto") or ""
        upto = max([summarised, *unchunked[:full][-1:], *(chunk.last for chunk in archive.chunks.values())])
        older = [archive.unchunked[event_id] for event_id in unchunked if event_id <= upto]
        count = max(1, len(older) // CHUNK)
        for part in range(count if older else 0):
            archive.seal(older[part * len(older) // count : (part + 1) * len(older) // count])
        archive.save()
        self._folded, self._seen = list(archive.chunks.values()), set(archive.chunks)
        # The steps stop short of a standing summary, for the same reason.
        floor = max(replay.floor, summarised)
        ends = {end for end in (floor, upto, *(chunk.last for chunk in self._folded)) if end and end >= floor}
        steps = replay.steps_back(sorted(ends)[-_MOST_STEPS - 1 :])
        if floor == replay.upto:
            steps += self._steps_back()
        tables, self._steps = replay.tables_at(upto), None
        replay.forget(upto)
        archive.write_steps(f"{FOLD_VERSION} {replay.origin}", steps[:_MOST_STEPS])
        archive.write_checkpoint(
            Checkpoint(FOLD_VERSION, upto, list(archive.chunks), tables, FORMAT, sorted(replay.settled))
        )
        if self._refold and not self._refold.supposed:
            self._refold = None

    def _add(self, fresh: list[AnyEvent]) -> None:
        for event in fresh:
            self.archive.keep(event)
        if self._refold:
            self._refold.confirm(fresh)
        self._catch_up()
        self.archive.save()

    def _steps_back(self) -> list[Step]:
        if self._steps is None:
            return self.archive.read_steps(f"{FOLD_VERSION} {self.replay.origin}")
        return self._steps

    def _shortest_refold(self, supposed: list[AnyEvent]) -> Refold:
        """A refold from the latest step before all that is new, or else from the first event."""
        archive, known = self.archive, self.replay.events
        waiting = [event for event in archive.unchunked.values() if event.id not in known]
        fresh = [*waiting, *supposed]
        is_small = 0 < len(fresh) <= CHUNK and archive.chunks.keys() <= self._seen
        if not is_small or SUMMARY.among(fresh) or self._has_needless_summary:
            return self._new_refold()
        first = min(
            self.chain_from(event.about)[-1] if event.kind in REVISIONS else event.id for event in fresh
        )
        steps = self._steps_back()
        needed = next((count for count, step in enumerate(steps, 1) if step.upto < first), 0)
        if not needed:
            return self._new_refold()
        upto = steps[needed - 1].upto
        since = (event for chunk in self._folded if chunk.last > upto for event in chunk.events.values())
        refold = Refold(archive, self.replay.begun_earlier(steps[:needed], since))
        refold.replay.insert(waiting)
        refold.folded = [chunk for chunk in self._folded if chunk.first <= upto]
        refold.chunks, refold.steps = set(self._seen), steps[needed:]
        return refold

    def _new_refold(self) -> Refold:
        replay = Replay(self.types, self._older)
        replay.whole_upto = self.whole_upto
        return Refold(self.archive, replay)

    def _foreseen_as(self, event: AnyEvent) -> AnyEvent | None:
        """The same action as it was just foreseen, at the cost of folding the whole history."""
        if self._refold is None or len(self._refold.supposed) != 1:
            return None
        [supposed] = self._refold.supposed.values()
        is_same = supposed._replace(id=event.id, at=event.at) == event
        return supposed if is_same and supposed.id > self._latest else None

    @property
    def _latest(self) -> str:
        return max([self.replay.latest, *self.archive.unchunked])

    def _check_revision(self, revision: AnyEvent) -> None:
        target = self.entry(revision.about)
        if target and target.undone:
            done = (
                "It is undone already." if revision.kind == UNDO.name else "It was undone. Restore it first."
            )
            raise ChanceryError(done)
        chain = self.chain_from(revision.about)
        first = self.entry(chain[-1])
        if first is None:
            raise ChanceryError("That entry is not on this device. Restore a backup to change it.")
        if len(chain) > LONGEST_CHAIN:
            raise ChanceryError("That entry has been undone and restored too often to change again.")
        if SUMMARY.matches(first.event) or chain[-1] <= (SUMMARISED.get(self.state, "upto") or ""):
            raise ChanceryError(
                "This device has that part of the campaign only as a summary, so it cannot be changed yet. "
                "Join the table or restore a whole backup first."
            )

    @property
    def _anchor(self) -> clock.Anchor:
        return self.archive.note("clock", clock.Anchor())

    def _set_anchor(self, anchor: clock.Anchor) -> None:
        if anchor != self._anchor:
            self.archive.set_note("clock", anchor if anchor.clock else None)
            self.archive.save()

    def _hear_the_time(self, now: int) -> None:
        if not self.stale:
            self._set_anchor(clock.after_hearing(self._anchor, self.replay.latest, self.newest(), now))

    def _older(self, event_id: str) -> AnyEvent | None:
        return find_in(self._folded, event_id)

    def _resume(self, checkpoint: Checkpoint | None) -> None:
        if checkpoint is None:
            return
        fold_version, upto, names, tables, version, settled = checkpoint
        is_whole = all(name in self.archive.chunks for name in names)
        is_current = (fold_version, version) == (FOLD_VERSION, FORMAT)
        if is_whole and is_current and all(map(self.holds, settled)):
            self.replay = Replay(self.types, self._older, tables, upto, settled)
            self._folded, self._seen = [self.archive.chunks[name] for name in names], set(names)
        elif not is_whole and not self.is_blank:
            # Some history is unreadable, but the checkpoint still knows the characters and rulings.
            [summary] = upgraded(self.game, version, [summary_of(upto, tables)])
            self.archive.keep(summary)

    @property
    def _has_needless_summary(self) -> bool:
        summarised = SUMMARISED.get(self.state, "upto")
        return summarised is not None and summarised <= self.whole_upto

    def _catch_up(self) -> None:
        archive, replay = self.archive, self.replay
        unseen = [archive.chunks[name] for name in archive.chunks.keys() - self._seen]
        replay.whole_upto = self.whole_upto
        self.stale |= len(unseen) > 2 or self._has_needless_summary
        events = [archive.unchunked[event_id] for event_id in archive.unchunked.keys() - replay.events.keys()]
        for chunk in () if self.stale else unseen:
            events += chunk.events.values()
            archive.release(chunk.events)
        folded = {event.id for event in events if event.id <= replay.upto and self._older(event.id)}
        archive.release(folded)
        fresh = [event for event in events if event.id not in folded]
        for event in sorted(fresh, key=lambda event: event.id):
            if replay.reaches(event):
                replay.insert([event])
            else:
                self.stale = True
        replay.advance()
        if not self.stale:
            self._seen.update(chunk.name for chunk in unseen)
