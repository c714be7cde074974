"""The exact spread of some dice, as a table with bars."""

from fractions import Fraction

from htpy import Node

from chancery.rules.odds import exact, percent
from chancery.rules.plain_dice import PlainDice
from chancery.screens.widgets.parts import aside, cached_html
from chancery.screens.widgets.tags import div, meter, table, tbody, td, th, thead, tr

# A wider spread is shown in runs of totals.
_MOST_ROWS = 40
# A longer fraction says less than its percentage.
_LARGEST_DENOMINATOR = 10**7


def number(total: int) -> str:
    return f"{total:,}".replace("-", "−")


def range_in_words(dice: PlainDice) -> str:
    """Such as "5 to 15, 10 on average"."""
    mean = f"{float(dice.mean):,.1f}".removesuffix(".0").replace("-", "−")
    return f"{number(dice.lowest)} to {number(dice.highest)}, {mean} on average"


@cached_html
def draw(dice: PlainDice) -> Node:
    runs = dice.spread_in_runs(-(-(dice.highest - dice.lowest + 1) // _MOST_ROWS))
    tallest, at_least, rows = max(runs.values()), Fraction(1), []
    for totals, chance in runs.items():
        name = number(totals[0]) if len(totals) == 1 else f"{number(totals[0])} to {number(totals[-1])}"
        fraction = exact(chance) if chance.denominator <= _LARGEST_DENOMINATOR else ""
        rows.append(
            tr[
                th(scope="row")[name],
                td(".bar")[meter(value=f"{float(chance / tallest):.3f}", aria_hidden="true")],
                td[percent(chance), " ", fraction and aside(fraction)],
                td[percent(at_least)],
            ]
        )
        at_least -= chance
    head = tr[th(scope="col")["Total"], th(scope="col", colspan=2)["Chance"], th(scope="col")["At least"]]
    return div(".spread", role="group", aria_label=f"The spread of {dice.notation}", tabindex=0)[
        table[thead[head], tbody[rows]]
    ]
