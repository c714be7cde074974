"""Runs Python's garbage collector between taps. Left to itself, it would run in the middle of one."""

import gc
from collections.abc import Callable

_IDLE_SECONDS = 0.4
# New objects: too few to be worth collecting, and so many that long work must have built them to last.
_FEW, _MANY = 2_000, 10_000


class Collector:
    """What survives a collection is frozen, and never gone through again. It is still freed once unused."""

    def __init__(self, later: Callable[[Callable[[], None], float], None]) -> None:
        self._later, self._is_due = later, False
        gc.disable()
        gc.freeze()

    def collect_soon(self) -> None:
        if not self._is_due and gc.get_count()[0] > _FEW:
            self._is_due = True
            self._later(self._collect, _IDLE_SECONDS)

    def _collect(self) -> None:
        self._is_due = False
        if gc.get_count()[0] < _MANY:
            gc.collect()
        gc.freeze()
