"""The whole log in words, read once for every search and export of it."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import count, islice, repeat
from typing import NamedTuple

from chancery.campaign.campaign import Campaign
from chancery.campaign.events import Entry
from chancery.campaign.nights import Night, by_night
from chancery.campaign.party import CHARACTERS
from chancery.campaign.text import unaccented
from chancery.campaign.tuples import maker_of
from chancery.screens.core.app import App
from chancery.screens.core.game import Description
from chancery.screens.history.describe import describer, names_of
from chancery.screens.history.log import is_shown

# The first is enough for a page. Each is few enough for a tablet to read between two taps.
_FIRST_BATCH, _BATCH = 15, 120


class Line(NamedTuple):
    """An entry as the log shows it. `names` are those of the characters concerned."""

    entry: Entry
    names: str
    description: Description
    night: Night


_make_line = maker_of(Line)


class Batch:
    """Some entries, newest first, with the other fields of their lines. A search keeps few of the lines."""

    def __init__(
        self, entries: list[Entry], names: list[str], descriptions: list[Description], night: Night
    ) -> None:
        self._entries, self._names, self._descriptions, self._night = entries, names, descriptions, night
        self._text = ""

    def having(self, words: list[str]) -> list[Line]:
        """The lines that hold each of these words, which `unaccented` has made plain."""
        rows: Iterable[tuple[object, ...]] = zip(
            self._entries, self._names, self._descriptions, repeat(self._night)
        )
        if words:
            whole = self._plain_text()
            if not all(word in whole for word in words):
                return []
            texts = whole.split("\n")
            matching: Iterable[int] = range(len(texts))
            for word in words:
                matching = [number for number in matching if word in texts[number]]
            rows = map(list(rows).__getitem__, matching)
        return list(map(_make_line, rows))

    def _plain_text(self) -> str:
        """A line of text for each entry. One call of `unaccented` for them all is far quicker."""
        if not self._text:
            texts = [
                f"{names}: {said.title}. {said.verdict}. {said.detail}"
                for names, said in zip(self._names, self._descriptions, strict=True)
            ]
            # A line from a file may hold a line break of its own.
            self._text = unaccented("\n".join([text.replace("\n", " ") for text in texts]))
        return self._text


class Reading:
    """The log as this device may see it, read only as far back as has been asked for."""

    def __init__(self, app: App) -> None:
        self.version = version_of(app)
        entries = app.campaign.history()
        if not app.viewer.may("see-notebook"):
            entries = filter(partial(is_shown, app), entries)
        self._unread = _read(app.campaign, entries)
        self._batches: list[tuple[Batch, float]] = []

    def batches(self) -> Iterator[tuple[Batch, float]]:
        """Each batch, newest first, with the share of the log that it completes."""
        for number in count():
            if number == len(self._batches):
                if (batch := next(self._unread, None)) is None:
                    return
                self._batches.append(batch)
            yield self._batches[number]


def _read(campaign: Campaign, newest_first: Iterable[Entry]) -> Iterator[tuple[Batch, float]]:
    describe, names = describer(campaign), cache(partial(names_of, campaign.state))
    done, total = 0, max(campaign.held, 1)
    for night, part in by_night(newest_first):
        unread = iter(part)
        while entries := list(islice(unread, _BATCH if done else _FIRST_BATCH)):
            descriptions = list(map(describe, entries))
            done += len(entries)
            batch = Batch(entries, [names(said.characters) for said in descriptions], descriptions, night)
            yield batch, min(1.0, done / total)


def version_of(app: App) -> object:
    return app.campaign.version, CHARACTERS.stamp(app.state), app.role
