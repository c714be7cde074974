"""Odds and progress, drawn. Each picture has its figures beside it as text."""

from fractions import Fraction
from math import ceil

from htpy import Node

from chancery.rules.odds import percent
from chancery.rules.warps import BandChance, RoundChance
from chancery.screens.widgets.parts import cached_html
from chancery.screens.widgets.tags import div, li, ol, rect, small, span, strong, svg, ul

_MOST_STEPS = 30
_MOST_BARS = 8


def _share(chance: Fraction) -> float:
    return round(float(chance) * 100, 1)


def bands(chances: tuple[BandChance, ...]) -> Node:
    """Bands of one outcome fade in turn, so that neighbours can be told apart."""
    bars, keys, start, seen = [], [], 0.0, dict[str, int]()
    for band, chance in chances:
        seen[band.outcome] = shade = seen.get(band.outcome, -1) + 1
        style, width = f"{band.outcome} shade-{shade % 3}", _share(chance)
        bars.append(rect(class_=style, x=f"{start:.1f}%", width=f"{width}%", height="100%"))
        keys.append(li(class_=style)[f"{band.name} ", strong[percent(chance)]])
        start += width
    return div(".chart.bands")[svg(aria_hidden="true")[bars], ul(aria_label="Chance of each outcome")[keys]]


def rounds(chances: tuple[RoundChance, ...]) -> Node:
    bars = [_bar("By round ", str(number), chance, _share(chance)) for number, chance in _spaced(chances)]
    return ol(".chart.rounds", aria_label="Chance of having finished by each round")[bars]


def spread(chances: tuple[Fraction, ...]) -> Node:
    """The chance of each number of successes, or of the likeliest few. The tallest bar fills the chart."""
    possible = [count for count, chance in enumerate(chances) if chance]
    likeliest = sorted(sorted(possible, key=chances.__getitem__)[-_MOST_BARS:])
    tallest = max(chances)
    bars = [
        _bar("Exactly ", f"{count}S", chances[count], _share(chances[count] / tallest)) for count in likeliest
    ]
    return ol(".chart.rounds", aria_label="Chance of each number of successes")[bars]


def _bar(words: str, number: str, chance: Fraction, height: float) -> Node:
    return _bar_pattern().format(
        words=words, number=number, figure=percent(chance), height=height, top=round(100 - height, 1)
    )


def _spaced(chances: tuple[RoundChance, ...]) -> tuple[RoundChance, ...]:
    """As many as can be read on a phone, evenly spaced and ending with the last."""
    stride = ceil(len(chances) / _MOST_BARS) or 1
    return chances[(len(chances) - 1) % stride :: stride]


@cached_html
def _bar_pattern() -> Node:
    """A pattern, because building a dozen of these afresh would take most of a tap's time."""
    return li[
        small[span(".unseen")["{words}"], "{number}", span(".unseen")[": "]],
        svg(aria_hidden="true")[rect(y="{top}%", width="100%", height="{height}%")],
        strong["{figure}"],
    ]


@cached_html
def track(total: int, goal: int, fresh: int = 0) -> Node:
    """A step for each success, or one bar toward a distant goal. The latest roll's steps stand out."""
    done = min(total, goal)
    if goal > _MOST_STEPS:
        steps = [rect(width="100%", height="100%"), rect(".done", width=f"{done / goal:.1%}", height="100%")]
    else:
        steps = [
            rect(
                class_={"done": step < done, "fresh": total - fresh <= step < done},
                x=f"{step / goal:.1%}",
                width=f"{1 / goal - 0.012:.1%}",
                height="100%",
                rx=2,
            )
            for step in range(goal)
        ]
    return svg(".track", role="img", aria_label=f"{done} of {goal} successes")[steps]
