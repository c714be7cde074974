"""A roll's dice on the felt: every hand, with successes lit and those that cancel struck out."""

from math import ceil, sqrt
from typing import NamedTuple

from htpy import Node
from markupsafe import Markup

from chancery.campaign.events import Entry
from chancery.campaign.state import State
from chancery.campaign.warps.sides import key_of_side, name_of_side, roll_of
from chancery.rules import warps
from chancery.rules.warps import Origin
from chancery.screens.core.app import App
from chancery.screens.warps.charts import track
from chancery.screens.warps.describe import remembered, resolution_of
from chancery.screens.widgets.dice import d6
from chancery.screens.widgets.parts import cached_html
from chancery.screens.widgets.tags import div, small, span

# The tray is about this many times as wide as it is high.
_TRAY_SHAPE = 2.5
_MOST_ROWS = 6


class _Hand(NamedTuple):
    name: str
    stats: str
    roll: warps.Roll
    cancelled: int
    style: str = ""


def dice(app: App, entry: Entry) -> Node:
    return _tray(app.state, entry)


@remembered
def _tray(state: State, entry: Entry) -> Markup:
    now = resolution_of(state, entry)
    rolled, result, is_simulated = now.rolled, now.result, now.rolled.terms.get("simulate")
    # Where each of a group must pass, no one total is there to cancel.
    cancelling = (
        result.cancelled if result and rolled.against and not is_simulated and not result.shortfalls else 0
    )
    hands: list[_Hand] = []
    left = cancelling
    for side in rolled.sides:
        roll = roll_of(side)
        name = name_of_side(state, side) if len(rolled.everyone) > 1 else ""
        hands.append(_Hand(name, side.get("check", ""), roll, min(left, roll.successes)))
        left -= min(left, roll.successes)
        if roll.set_aside is not None:
            hands.append(_Hand("Set aside", "", roll.swapped(), 0, "aside"))
    if against := rolled.against:
        name = name_of_side(state, against) if key_of_side(against) else "Opponent"
        name = "Difficulty" if is_simulated else name
        hands.append(_Hand(name, against.get("check", ""), roll_of(against), cancelling, "theirs"))
    if rolled.hit:
        hands.append(_Hand("The hit", "", rolled.hit, 0, "theirs"))
    tiebreak = (
        rolled.tiebreak and div(".hand")[small["Even chance"], div(".faces.deep-1")[d6(rolled.tiebreak)]]
    )
    progress = now.step and track(now.step.progress.total, now.step.progress.goal, now.step.gain)
    return _laid_out(hands, tiebreak or None, progress)


def _laid_out(hands: list[_Hand], tiebreak: Node, progress: Node) -> Markup:
    """Hands side by side, on a second or third shelf if there are many, with their dice in even rows."""
    shelves = 1 if len(hands) <= 3 else min(3, ceil(len(hands) / 2))
    abreast = ceil(len(hands) / shelves)
    shape = _TRAY_SHAPE * shelves / abreast
    rows = [_rows(len(hand.roll.dice) + bool(hand.roll.pool.automatic), shape) for hand in hands]
    drawn = [_hand(hand, depth, shelves == 1) for hand, depth in zip(hands, rows, strict=True)]
    return div(class_=f"throws shelves-{shelves} deep-{max(rows)}")[
        [
            div(".abreast")[drawn[start : start + abreast], start == 0 and tiebreak]
            for start in range(0, len(drawn), abreast)
        ],
        progress,
    ]


def _rows(dice: int, shape: float) -> int:
    """How many rows fill a place of that shape. Up to three dice always lie in one."""
    return 1 if dice <= 3 else min(_MOST_ROWS, round(sqrt(dice / shape)))


@cached_html
def _hand(hand: _Hand, rows: int, has_room: bool) -> Node:
    name, stats, roll, cancelled, style = hand
    faces = []
    for die in roll.dice:
        mark = "determination" if die.source.origin is Origin.DETERMINATION else ""
        if die.success and cancelled > 0:
            mark, cancelled = "cancelled", cancelled - 1
        faces.append(d6(die.face, die.success, mark))
    sure = roll.pool.automatic
    token = span(class_=["sure", {"lit": sure > 0, "cancelled": cancelled >= sure > 0}])[
        span[f"{sure:+}S".replace("-", "−")]
    ]
    return div(class_=["hand", style])[
        small[" · ".join(filter(None, [name, stats, roll.pool.notation])) if has_room else name],
        div(f".faces.deep-{rows}")[faces, bool(sure) and token, not faces and not sure and small["No dice"]],
    ]
