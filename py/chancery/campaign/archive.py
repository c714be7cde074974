"""One campaign's events in storage.

A key that holds events is named after them and its value never changes, so tabs cannot overwrite each
other. It is removed only once a chunk that holds its event has been written.
"""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from chancery.campaign import codec
from chancery.campaign.events import AnyEvent, Event
from chancery.campaign.formats import FORMAT, TooNew, upgraded
from chancery.campaign.schema import SchemaError, plain, validate
from chancery.campaign.state import Step, Tables
from chancery.campaign.storage import PREFIX, Storage

Note = TypeVar("Note")

CHECKPOINT = "checkpoint"
_STEPS = "steps"
_NOTE = "note:"


class Checkpoint(NamedTuple):
    """The state after the event `upto`, which these chunks and the later events `settled` add up to."""

    fold_version: int
    upto: str
    chunks: list[str]
    tables: Tables
    format: int = FORMAT
    settled: Sequence[str] = ()


class Chunk(NamedTuple):
    """Some hundreds of older events, compressed under one key. Chunks sort by their last event."""

    last: str
    first: str
    name: str
    game: str
    stored: codec.Stored

    @property
    def events(self) -> dict[str, AnyEvent]:
        return _opened(self.game, self.stored)


# Room for the longest campaign: an undo far back folds the very events that a search has just read.
@lru_cache(maxsize=512)
def _opened(game: str, stored: codec.Stored) -> dict[str, AnyEvent]:
    events = codec.from_columns(codec.decompress(stored.payload))
    return {event.id: event for event in upgraded(game, stored.version, events)}


def game_of(campaign_id: str) -> str:
    return campaign_id.partition(".")[0]


def prefix_of(campaign: str) -> str:
    """What every storage key of that campaign starts with."""
    return f"{PREFIX}campaign:{campaign}:"


def find_in(chunks: Iterable[Chunk], event_id: str) -> AnyEvent | None:
    for chunk in chunks:
        if chunk.first <= event_id <= chunk.last and event_id in chunk.events:
            return chunk.events[event_id]
    return None


class Archive:
    """What storage holds of a campaign, and what it has not taken yet. Notes are this device's own."""

    def __init__(self, storage: Storage, campaign: str) -> None:
        self.storage, self.prefix = storage, prefix_of(campaign)
        self.game = game_of(campaign)
        self.chunks: dict[str, Chunk] = {}
        self.unchunked: dict[str, AnyEvent] = {}
        self.damaged: dict[str, str] = {}
        self.too_new = False
        self.unsaved: dict[str, str] = {}
        self._sealed: set[str] = set()
        self._notes: dict[str, str] = {}

    def refresh(self) -> None:
        """Read what other tabs wrote, and queue again whatever has vanished from storage."""
        stored = {key.removeprefix(self.prefix) for key in self.storage.keys(self.prefix)}
        known = {f"event:{event_id}" for event_id in self.unchunked} | self.chunks.keys()
        self._notes = {name: text for name, text in self._notes.items() if name in self.unsaved}
        for name in stored - known - self._sealed - self._notes.keys() - {CHECKPOINT, _STEPS}:
            self._read(name)
        self.damaged = {name: text for name, text in self.damaged.items() if name in stored}
        for name in known - stored - self.unsaved.keys():
            if name in self.chunks:
                version, payload = self.chunks[name].stored
                self.unsaved[name] = codec.wrap(payload, version)
            elif event := self.unchunked.get(name.removeprefix("event:")):
                self.keep(event)

    def note(self, name: str, blank: Note) -> Note:
        """A small record kept beside the events, or `blank` if there is none."""
        payload = self._notes.get(_NOTE + name)
        try:
            return blank if payload is None else validate(type(blank), json.loads(payload))
        except SchemaError:
            return blank

    def set_note(self, name: str, record: object) -> None:
        """Keep a note, or remove it if `record` is None."""
        key = _NOTE + name
        if record is not None:
            self._notes[key] = codec.to_json(plain(record))
            self.unsaved[key] = codec.wrap(self._notes[key])
        elif self._notes.pop(key, None) and not self.too_new:
            self.unsaved.pop(key, None)
            self.storage.remove(self.prefix + key)

    def keep(self, event: AnyEvent) -> None:
        """Hold an event under a key of its own, from the next save."""
        self.unchunked[event.id] = event
        self.unsaved[f"event:{event.id}"] = codec.wrap(codec.to_json(event))

    def seal(self, events: Sequence[AnyEvent]) -> str:
        """Put events, in order, into one compressed chunk, and return its name."""
        payload = codec.compress(codec.to_columns(events))
        first, last = events[0].id, events[-1].id
        name = f"chunk:{first}:{last}:{codec.checksum(payload)}"
        self.chunks[name] = Chunk(last, first, name, self.game, codec.Stored(FORMAT, payload))
        self.unsaved[name] = codec.wrap(payload)
        self.release(event.id for event in events)
        return name

    def release(self, event_ids: Iterable[str]) -> None:
        """Let these events' own keys go at the next save, now that a chunk holds them."""
        for event_id in event_ids:
            if self.unchunked.pop(event_id, None):
                self.unsaved.pop(f"event:{event_id}", None)
                self._sealed.add(f"event:{event_id}")

    def save(self) -> None:
        """Write what is unsaved, as far as storage takes it."""
        if self.too_new:
            return
        # Small values first: a chunk that does not fit must not hold up the next roll.
        for name, text in sorted(self.unsaved.items(), key=lambda item: len(item[1])):
            if not self.storage.set(self.prefix + name, text):
                break
            del self.unsaved[name]
            self.damaged.pop(name, None)
        if not any(name in self.chunks for name in self.unsaved):
            while self._sealed:
                self.storage.remove(self.prefix + self._sealed.pop())

    def newest_first(self) -> Iterator[AnyEvent]:
        """Every event, newest first. A chunk is opened only when the reader gets that far back."""
        waiting = dict(self.unchunked)
        # Merged chunks may overlap, so an event waits until no unopened chunk could hold a newer one.
        for chunk in sorted(self.chunks.values(), reverse=True):
            event_ids = sorted(waiting)
            yield from map(waiting.pop, reversed(event_ids[bisect_right(event_ids, chunk.last) :]))
            waiting.update(chunk.events)
        for event_id in sorted(waiting, reverse=True):
            yield waiting[event_id]

    def read_checkpoint(self) -> Checkpoint | None:
        stored = self._unwrapped(CHECKPOINT)
        # A checkpoint is only a shortcut, so nothing is lost with it.
        self.damaged.pop(CHECKPOINT, None)
        if stored is None:
            return None
        return Checkpoint(*codec.decompress(stored.payload))._replace(format=stored.version)

    def write_checkpoint(self, checkpoint: Checkpoint) -> None:
        if not self.unsaved and not self.too_new:
            self.storage.set(self.prefix + CHECKPOINT, codec.wrap(codec.compress(checkpoint, level=3)))

    def read_steps(self, origin: str) -> list[Step]:
        """The stored steps back from a checkpoint, if they were written for that very one."""
        stored = self._unwrapped(_STEPS)
        self.damaged.pop(_STEPS, None)
        written_for, steps = codec.decompress(stored.payload) if stored else ("", [])
        return [Step(*step) for step in steps] if written_for == origin else []

    def write_steps(self, origin: str, steps: list[Step]) -> None:
        if steps and not self.unsaved and not self.too_new:
            self.storage.set(self.prefix + _STEPS, codec.wrap(codec.compress([origin, steps], level=3)))

    def discard_damaged(self) -> None:
        while self.damaged:
            self.storage.remove(self.prefix + self.damaged.popitem()[0])

    def _unwrapped(self, name: str) -> codec.Stored | None:
        text = self.storage.get(self.prefix + name)
        try:
            return None if text is None else codec.unwrap(text)
        except TooNew:
            self.too_new = True
        except codec.Damaged:
            self.damaged[name] = text or ""
        return None

    def _read(self, name: str) -> None:
        stored = self._unwrapped(name)
        if stored is None:
            return
        version, payload = stored
        self.damaged.pop(name, None)
        match name.split(":"):
            case ["event", event_id] if payload.startswith(f'["{event_id}",'):
                [self.unchunked[event_id]] = upgraded(self.game, version, [Event(*json.loads(payload))])
            case ["chunk", first, last, stated] if stated == codec.checksum(payload):
                self.chunks[name] = Chunk(last, first, name, self.game, stored)
            case ["note", _]:
                self._notes[name] = payload
            case _:
                self.damaged[name] = codec.wrap(payload, version)
