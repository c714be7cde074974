"""The parts of an embed, which the build also draws for the time before Python starts."""

from collections.abc import Iterable

from htpy import Node

from chancery.screens.core.actions import Action, on
from chancery.screens.roller import roll_bar
from chancery.screens.roller.throws import roll
from chancery.screens.widgets.dice import sample_dice
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.keypad import real_dice
from chancery.screens.widgets.parts import aside, button, cached_html
from chancery.screens.widgets.tags import a, button_element, div, h1, p, small, strong

# What becomes of rolls, by what the frame's storage is.
KEEPING = {
    "apart": "Rolls here are kept apart from the full app.",
    "none": "Rolls here cannot be kept once you leave.",
    "preview": "A preview: rolls here are not kept or sent.",
}
ROLLING_AS = "Rolling as"


def regions(brief: Node, bar: Node, result: Node, foot: Node, common: Node = None) -> dict[str, Node]:
    """An embed's parts, in the full roller's regions. `common` is the same for every roller on a page."""
    return {"check": brief, "roll-bar": bar, "result-panel": result, "under-way": foot, "recent": common}


def heading(title: str, terms: str, who: Node) -> Node:
    return div(".brief")[h1(".task", data_task=True)[title], p(".gist", data_terms=True)[terms], who]


def who_rolls(name: str, caption: str = ROLLING_AS, change: Action | None = None) -> Node:
    """Says who the roll is for. With `change`, it is a button."""
    words: Node = [small[caption], " ", strong(data_who=True)[name, change and icon("edit")]]
    if change is None:
        return p(".rolling")[words]
    return button_element(".quiet.rolling", data_do=change, aria_label=f"{caption} {name}, change")[words]


@cached_html
def early_roll_bar(rolling: Action, is_asleep: bool, is_waiting: bool = False) -> Node:
    """Roll before the odds are known. The tap is kept until they are."""
    # Any touch starts Python, so this button needs no action.
    odds = button_element(".quiet")["Show the odds"] if is_asleep else aside("Odds follow your number")
    style = "roll pending" if is_waiting else "roll"
    controls = div("#throw.throw")[
        real_dice(on(roll), (), main=True),
        button("Roll", rolling, style, picture="die", key="r", testid="roll", once=True),
    ]
    return roll_bar.frame(None, odds, controls)


@cached_html
def no_result(game_id: str) -> Node:
    tray = game_id and div(".tray", aria_hidden="true")[sample_dice(game_id)]
    return div(".felt")[div(".result.empty")[tray, div(".verdict")[p(".working")["Ready when you are."]]]]


def foot(address: str, keepings: Iterable[str]) -> Node:
    """What becomes of rolls, and the way to the full app. Before Python starts, a style picks the line."""
    return [
        [p(".keeping", data_keeping=keeping)[KEEPING[keeping]] for keeping in keepings if keeping in KEEPING],
        a(".way-out", href=address, target="_blank", data_opens=True)["Roll in my campaign"],
    ]


def carry_link(address: str, words: str) -> Node:
    return a(".carry", href=address, target="_blank", data_opens=True, data_testid="carry")[words]
