"""Drawn dice."""

from typing import NamedTuple

from htpy import Node

from chancery.rules.games import GAMES
from chancery.screens.widgets.parts import cached_html
from chancery.screens.widgets.tags import circle, path, rect, svg, text

_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


class _Solid(NamedTuple):
    """A die seen from the front: three paths, then the height and size of its number."""

    outline: str
    front: str
    edges: str
    middle: int
    type_size: int


_SOLIDS = {
    4: _Solid("M50 5L98 84 88 94H12L2 84z", "M50 5L88 94H12z", "", 67, 40),
    6: _Solid("M6 6H94V94H6z", "M15 15H85V85H15z", "M6 6l9 9M94 6l-9 9M94 94l-9-9M6 94l9-9", 50, 48),
    8: _Solid("M50 2L93 27V73L50 98 7 73V27z", "M50 2L93 73H7z", "", 50, 38),
    10: _Solid(
        "M50 3L95 44 96 61 50 97 4 61 5 44z",
        "M50 3L80 63 50 79 20 63z",
        "M4 61l16 2M96 61l-16 2M50 79v18",
        50,
        33,
    ),
    12: _Solid(
        "M50 2L78 11 96 35V65L78 89 50 98 22 89 4 65V35L22 11z",
        "M50 17L82 40 70 77H30L18 40z",
        "M50 2v15M96 35L82 40M78 89L70 77M22 89L30 77M4 35L18 40",
        51,
        36,
    ),
    20: _Solid(
        "M50 2L93 26V74L50 98 7 74V26z",
        "M50 14L84 72H16z",
        "M50 2v12M7 26L50 14 93 26 84 72 93 74M7 26L16 72 7 74M16 72L50 98 84 72",
        55,
        28,
    ),
    100: _Solid(
        "M50 2a48 48 0 1 0 0 96a48 48 0 0 0 0-96z",
        "M36 17H64L83 36V64L64 83H36L17 64V36z",
        "M36 17L31 6M64 17L69 6M83 36L94 31M83 64L94 69M64 83L69 94M36 83L31 94M17 64L6 69M17 36L6 31",
        50,
        40,
    ),
}


@cached_html
def d10(face: int, lit: bool = False) -> Node:
    return svg(
        class_=["die d10", {"lit": lit}], viewBox="0 0 100 100", role="img", aria_label=f"d10 showing {face}"
    )[
        _body(_SOLIDS[10]),
        text(x=50, y=62, text_anchor="middle")[face],
    ]


@cached_html
def d6(face: int, lit: bool = False, style: str = "") -> Node:
    """A lit die is filled and ringed, so that it stands out without colour. `style` may be "cancelled"."""
    name = ", ".join(filter(None, [f"d6 showing {face}", "a success" if lit else "", style]))
    return svg(class_=["die d6", {"lit": lit}, style], viewBox="0 0 100 100", role="img", aria_label=name)[
        rect(".front", x=5, y=5, width=90, height=90, rx=20),
        [circle(cx=28 + spot % 3 * 22, cy=28 + spot // 3 * 22, r=8) for spot in _PIPS[face]],
        style == "cancelled" and path(".strike", d="M8 92L92 8"),
    ]


@cached_html
def die(sides: int, face: int) -> Node:
    """A plain die of any size, showing a face."""
    solid = _SOLIDS[sides]
    size = solid.type_size * (0.75 if face == 100 else 1)
    return svg(".die.solid", viewBox="0 0 100 100", role="img", aria_label=f"d{sides} showing {face}")[
        _body(solid),
        text(x=50, y=solid.middle + round(size * 0.35), font_size=round(size), text_anchor="middle")[face],
    ]


@cached_html
def blank_die(sides: int) -> Node:
    """The shape of a die, as a picture beside its name."""
    return svg(".die.solid", viewBox="0 0 100 100", aria_hidden="true")[_body(_SOLIDS[sides])]


def _body(solid: _Solid) -> Node:
    return [path(".side", d=solid.outline), path(".front", d=solid.front), path(".edges", d=solid.edges)]


def sample_dice(game: str) -> Node:
    """Dice that stand for a game."""
    return d10(10) if GAMES[game].sides == 10 else [d6(5, True), d6(2), d6(6, True)]
