"""One campaign's events in storage.

A key is named after its contents and its value never changes, so tabs cannot overwrite each other.
A key is removed only once a chunk that holds its event has been written.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from chancery.campaign import pieces
from chancery.campaign.events import Event
from chancery.campaign.storage import PREFIX, Storage

CHECKPOINT = "checkpoint"


class Chunk(NamedTuple):
    last: str
    first: str
    name: str
    payload: str

    @property
    def events(self) -> dict[str, Event]:
        return _opened(self.payload)


@lru_cache(maxsize=8)
def _opened(payload: str) -> dict[str, Event]:
    return {event.id: event for event in pieces.from_columns(pieces.expand(payload))}


def prefix_of(campaign: str) -> str:
    return f"{PREFIX}campaign:{campaign}:"


def find_in(chunks: Iterable[Chunk], event_id: str) -> Event | None:
    for chunk in chunks:
        if chunk.first <= event_id <= chunk.last and event_id in chunk.events:
            return chunk.events[event_id]
    return None


class Archive:
    def __init__(self, storage: Storage, campaign: str) -> None:
        self.storage, self.prefix = storage, prefix_of(campaign)
        self.chunks: dict[str, Chunk] = {}
        self.loose: dict[str, Event] = {}
        self.damaged: dict[str, str] = {}
        self.too_new = False
        self.unsaved: dict[str, str] = {}
        self._sealed: set[str] = set()

    def refresh(self) -> None:
        """Read what other tabs wrote, and queue again whatever has vanished from storage."""
        stored = {key.removeprefix(self.prefix) for key in self.storage.keys(self.prefix)}
        known = {f"event:{event_id}" for event_id in self.loose} | self.chunks.keys()
        for name in stored - known - self._sealed - {CHECKPOINT}:
            self._read(name)
        self.damaged = {name: text for name, text in self.damaged.items() if name in stored}
        for name in known - stored - self.unsaved.keys():
            if name in self.chunks:
                self.unsaved[name] = pieces.wrap(self.chunks[name].payload)
            elif event := self.loose.get(name.removeprefix("event:")):
                self.keep(event)

    def keep(self, event: Event) -> None:
        self.loose[event.id] = event
        self.unsaved[f"event:{event.id}"] = pieces.wrap(pieces.to_json(event))

    def seal(self, events: Sequence[Event]) -> None:
        """Put events, in order, into one compressed chunk."""
        payload = pieces.squeeze(pieces.to_columns(events))
        first, last = events[0].id, events[-1].id
        name = f"chunk:{first}:{last}:{pieces.checksum(payload)}"
        self.chunks[name] = Chunk(last, first, name, payload)
        self.unsaved[name] = pieces.wrap(payload)
        self.release(event.id for event in events)

    def release(self, event_ids: Iterable[str]) -> None:
        """These events are in a chunk now, so their own keys can go."""
        for event_id in event_ids:
            if self.loose.pop(event_id, None):
                self.unsaved.pop(f"event:{event_id}", None)
                self._sealed.add(f"event:{event_id}")

    def save(self) -> None:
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

    def newest_first(self) -> Iterator[Event]:
        """Opens a chunk only when the reader gets that far back. Merged chunks may overlap."""
        waiting = dict(self.loose)
        for chunk in sorted(self.chunks.values(), reverse=True):
            for event_id in sorted((one for one in waiting if one > chunk.last), reverse=True):
                yield waiting.pop(event_id)
            waiting.update(chunk.events)
        for event_id in sorted(waiting, reverse=True):
            yield waiting[event_id]

    def read_checkpoint(self) -> Any:
        payload = self._payload(CHECKPOINT)
        # A checkpoint is only a shortcut, so nothing is lost with it.
        self.damaged.pop(CHECKPOINT, None)
        return payload and pieces.expand(payload)

    def write_checkpoint(self, checkpoint: Any) -> None:
        if not self.unsaved and not self.too_new:
            self.storage.set(self.prefix + CHECKPOINT, pieces.wrap(pieces.squeeze(checkpoint, level=3)))

    def discard_damaged(self) -> None:
        while self.damaged:
            self.storage.remove(self.prefix + self.damaged.popitem()[0])

    def _payload(self, name: str) -> str | None:
        text = self.storage.get(self.prefix + name)
        try:
            return None if text is None else pieces.unwrap(text)
        except pieces.TooNew:
            self.too_new = True
        except pieces.Damaged:
            self.damaged[name] = text or ""
        return None

    def _read(self, name: str) -> None:
        payload = self._payload(name)
        if payload is None:
            return
        self.damaged.pop(name, None)
        match name.split(":"):
            case ["event", event_id] if payload.startswith(f'["{event_id}",'):
                self.loose[event_id] = Event(*json.loads(payload))
            case ["chunk", first, last, stated] if stated == pieces.checksum(payload):
                self.chunks[name] = Chunk(last, first, name, payload)
            case _:
                self.damaged[name] = pieces.wrap(payload)
