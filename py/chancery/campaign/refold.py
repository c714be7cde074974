"""Folding a campaign's history again, beside the state that is in use."""

from collections.abc import Generator, Iterable

from chancery.campaign.archive import Archive, Chunk
from chancery.campaign.events import AnyEvent
from chancery.campaign.replay import Replay
from chancery.campaign.state import Step

_STEP = 200
_READING_SHARE = 0.25


class Refold:
    """A replay from the first event, or from some steps before the checkpoint.

    It may hold `supposed` events, which the archive does not have yet.
    """

    def __init__(self, archive: Archive, replay: Replay) -> None:
        self.archive, self.replay = archive, replay
        # The names of the chunks whose events the replay has.
        self.chunks: set[str] = set()
        # For one that starts part way: the chunks before it, and the steps that lead further back.
        self.folded: list[Chunk] = []
        self.steps: list[Step] = []
        self.supposed: dict[str, AnyEvent] = {}

    def suppose(self, events: Iterable[AnyEvent]) -> None:
        self.supposed.update({event.id: event for event in events})
        self.replay.insert(self.supposed.values())

    def confirm(self, events: list[AnyEvent], chunk: str = "") -> None:
        """Note that the archive has these events: each under its own key, or together in that chunk."""
        if self.supposed:
            for event in events:
                self.supposed.pop(event.id, None)
        replay = self.replay
        unknown = (event for event in events if event.id not in replay.events)
        if chunk and (not replay.floor or all(map(replay.reaches, unknown))):
            replay.insert(events)
            self.chunks.add(chunk)

    def read(self) -> Generator[float, None, None]:
        """Take in the archive's events, which may grow meanwhile. One that has a floor has its own."""
        archive, replay = self.archive, self.replay
        if replay.floor:
            return
        while unread := sorted(archive.chunks[name] for name in archive.chunks.keys() - self.chunks):
            for done, chunk in enumerate(unread):
                events = chunk.events
                replay.insert(events.values())
                archive.release(archive.unchunked.keys() & events.keys())
                self.chunks.add(chunk.name)
                yield done / len(unread) * _READING_SHARE
        replay.insert(archive.unchunked.values())

    def fold(self, trail_for: int) -> Generator[float, None, None]:
        """Fold all that has been taken in, and keep a trail for at least that many of the last events."""
        replay = self.replay
        # A summary is weighed against the whole trail before it.
        keeps_trail = replay.upto or replay.has_summary
        while replay.folded < len(replay.order):
            replay.advance(_STEP)
            if not keeps_trail and len(replay.order) - replay.folded > trail_for:
                replay.drop_trail()
            yield _READING_SHARE + replay.folded / len(replay.order) * (1 - _READING_SHARE)
