"""The card that each WARPS page of the GM's book lists its saved things on."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from htpy import Node

from chancery.screens.core.forms import Field
from chancery.screens.widgets.fields import page_of
from chancery.screens.widgets.parts import aside
from chancery.screens.widgets.tags import h2, header, section, ul

Saved = TypeVar("Saved")


def card(
    title: str,
    new: Node,
    saved: Sequence[Saved],
    row: Callable[[Saved], Node],
    page: Field[int],
    if_none: str,
) -> Node:
    shown, turning = page_of(page, saved)
    rows = ul(".rows")[list(map(row, shown))] if saved else aside(if_none)
    return section(".card.narrow")[header[h2[title], new], rows, turning]
