"""Waiting without blocking, which most iPads could not do."""

from collections.abc import Callable
from typing import Any


def settle(
    promise: Any, done: Callable[[Any], object], failed: Callable[[Any], object] = lambda _: None
) -> None:
    """Pyodide frees both callbacks once either has run."""
    promise.then(done, failed)
