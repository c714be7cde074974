"""A link to plain dice. They take the check's place on the roller for as long as it is the address."""

from htpy import Node

from chancery.rules.errors import ChanceryError
from chancery.rules.plain_dice import PlainDice, read_dice
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App
from chancery.screens.core.game import Brief
from chancery.screens.core.links import Link, bare
from chancery.screens.core.typed_dice import Hand
from chancery.screens.plain_dice import spread, throwing
from chancery.screens.roller.roll_bar import frame, note, roll_controls, share_button
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div, p, section

PARAMETER = "throw"
_ALLOWED = ("game", "task", "secret", PARAMETER)


def is_open(app: App) -> bool:
    return PARAMETER in app.link.values and app.link.path == "roll"


def read(link: Link) -> PlainDice:
    """The link's dice. Raises ChanceryError, which names the parameter at fault."""
    link.allow(_ALLOWED)
    link.text("task")
    notation = bare(link.raw(PARAMETER))
    try:
        return read_dice(notation)
    except ChanceryError as fault:
        raise link.fault(PARAMETER, f"cannot be used. {str(fault).removesuffix('.')}") from None


def values(link: Link) -> dict[str, str]:
    found = {PARAMETER: read(link).notation.replace("−", "-"), "task": link.text("task")}
    return {name: value for name, value in found.items() if value}


def brief(link: Link) -> Brief:
    """Plain dice need no number from whoever rolls them."""
    dice, task = read(link), link.text("task")
    terms = dice.notation if task else "Plain dice"
    return Brief(task or dice.notation, terms, "", "", range(0))


def setup(app: App) -> Node:
    dice, words = read(app.link), brief(app.link)
    return section(".card.picks.linked-dice", aria_label="The dice")[
        div[p(".task")[words.title], aside(words.terms)],
        spread.draw(dice),
        div(".row")[button("Back to challenges", on(leave), picture="undo", key="n"), share_button(app)],
    ]


def roll_bar(app: App) -> Node:
    dice = read(app.link)
    controls = roll_controls(app, hands(app), can_be_called=False)
    return frame(note("", spread.range_in_words(dice)), p(".notation")[dice.notation], controls)


def hands(app: App) -> list[Hand]:
    return throwing.hands_of(read(app.link))


def roll(app: App) -> None:
    throwing.throw(app, read(app.link).notation, app.link.text("task"))


@action
def leave(app: App) -> None:
    app.go("roll", replace=True)
