"""A throw of plain dice in words, and on the result panel."""

from htpy import Node

from chancery.campaign.events import Entry
from chancery.campaign.state import State
from chancery.campaign.throws import THROW, dice_of, total_of
from chancery.screens.core.actions import by_name, on
from chancery.screens.core.app import App
from chancery.screens.core.game import Description, Shown
from chancery.screens.plain_dice import throwing
from chancery.screens.plain_dice.spread import number
from chancery.screens.widgets.dice import die
from chancery.screens.widgets.parts import button
from chancery.screens.widgets.tags import div, span

# More dice than this would be too small to read. The working still lists every face.
_MOST_DRAWN = 20
# The most dice that are drawn at each size.
_SIZES = {"single": 1, "pair": 2, "few": 6, "several": 12, "many": _MOST_DRAWN}


def _describe(state: State, entry: Entry) -> Description:
    throw = THROW.data_of(entry.event)
    dice, total = dice_of(throw), total_of(throw)
    signs = [group.sign for group in dice.groups for _ in range(group.number)]
    terms = [sign * face for sign, face in zip(signs, throw["faces"], strict=True)]
    if dice.modifier:
        terms.append(dice.modifier)
    working = " ".join([number(terms[0]), *(f"{'−' if term < 0 else '+'} {abs(term)}" for term in terms[1:])])
    return Description(
        f"{throw['task']} ({dice.notation})" if "task" in throw else dice.notation,
        f"from {working}" if len(terms) > 1 else "",
        (throw.get("character", ""),),
        "none",
        number(total),
        tuple(throw["faces"]),
        throw.get("typed", False),
        total=total,
        sides=dice.sides,
    )


def _tray(app: App, entry: Entry) -> Node:
    throw = THROW.data_of(entry.event)
    thrown = list(zip(dice_of(throw).sides, throw["faces"], strict=True))
    drawn = thrown if len(thrown) <= _MOST_DRAWN else thrown[: _MOST_DRAWN - 1]
    size = next(name for name, most in _SIZES.items() if len(drawn) <= most)
    return div(class_=["plain-dice", size])[
        [die(sides, face) for sides, face in drawn],
        len(drawn) < len(thrown) and span[f"+{len(thrown) - len(drawn)}"],
    ]


def _follow_ups(app: App, entry: Entry) -> Node:
    throw = THROW.data_of(entry.event)
    again = on(throwing.throw, throw["notation"], throw.get("task", ""))
    # A copy of a secret throw would be made in the open.
    return not app.embedded and not entry.event.is_secret and button("Again", again, picture="die", once=True)


def _amendments(app: App, entry: Entry) -> Node:
    return button("Correct", by_name("plain_dice.correction:begin", entry.event.id), picture="edit")


SHOWN = Shown((THROW.name,), _describe, _tray, _follow_ups, _amendments)
