"""Finding a ruling again when its task is put in other words, or by an obstacle that it was used on."""

from collections.abc import Generator, Mapping
from itertools import compress, filterfalse
from operator import is_not

from chancery.campaign.last_odyssey.rulings import PREPARED, RULINGS, USAGE, Ruling, ruling_at
from chancery.campaign.matching import Findable, Index
from chancery.campaign.state import State

_TABLES = (RULINGS, PREPARED, USAGE)
_BATCH = 25


class Recall:
    """An index of one campaign's rulings, which `catch_up` keeps in step with them."""

    def __init__(self) -> None:
        self._index = Index()
        self._findables: dict[str, Findable] = {}
        # Each table's stamp and rows, as they were last indexed.
        self._stamps: dict[str, int] = {}
        self._rows: dict[str, Mapping[str, object]] = {}

    def is_current(self, state: State) -> bool:
        return all(self._stamps.get(table.name) == table.stamp(state) for table in _TABLES)

    def catch_up(self, state: State) -> Generator[float, None, None]:
        """Index what has changed, yielding the share that is done."""
        stamps = {table.name: table.stamp(state) for table in _TABLES}
        stale = [table for table in _TABLES if self._stamps.get(table.name) != stamps[table.name]]
        rows: dict[str, Mapping[str, object]] = {table.name: dict(table.of(state)) for table in stale}
        changed = sorted({key for name in rows for key in _differing(self._rows.get(name, {}), rows[name])})
        if gone := [key for key in changed if key in self._findables and ruling_at(state, key) is None]:
            for key in gone:
                del self._findables[key]
            self._index.update(self._findables.values())
        for start in range(0, len(changed), _BATCH):
            batch = list(filter(None, (_findable(state, key) for key in changed[start : start + _BATCH])))
            self._findables.update({findable.key: findable for findable in batch})
            self._index.add(batch)
            yield start / len(changed)
        self._stamps = stamps
        self._rows.update(rows)

    def search(self, state: State, text: str, most: int, sees_notebook: bool = True) -> list[Ruling]:
        """The best matches first. A player finds only what has been played."""
        keys = self._index.search(text, most, None if sees_notebook else RULINGS.of(state))
        return list(filter(None, (ruling_at(state, key, sees_notebook) for key in keys)))


def _differing(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    """Records are replaced, never changed, so one that is the same object is the same record."""
    # This runs over the whole book after every roll, so the loop is left to C.
    is_replaced = map(is_not, map(before.get, after), after.values())
    return [*filterfalse(after.__contains__, before), *compress(after, is_replaced)]


def _findable(state: State, key: str) -> Findable | None:
    ruling, usage = ruling_at(state, key), USAGE.get(state, key)
    if ruling is None:
        return None
    if usage is None:
        return Findable(key, ruling["task"])
    return Findable(key, ruling["task"], tuple(usage.get("obstacles", ())), usage["at"])
