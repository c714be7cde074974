"""A game's reference as HTML, for the app and for the pages that need no script."""

from collections.abc import Sequence
from functools import cache

from htpy import Node

from chancery.rules.games import GAMES
from chancery.screens.core.game import Section, screens_of
from chancery.screens.core.links import fragment_for
from chancery.screens.widgets.tags import (
    a,
    div,
    h2,
    h3,
    nav,
    p,
    section,
    strong,
    table,
    tbody,
    td,
    th,
    thead,
    tr,
)


@cache
def sections_of(game: str) -> Sequence[Section]:
    return screens_of(game).reference()


def of_game(game: str, app_address: str) -> Node:
    """Every section, under its contents. `app_address` leads from this page to the roller."""
    sections = sections_of(game)
    contents = [a(".button", href=f"#{game}-{part.id}")[part.title] for part in sections]
    return div(".reference", id=game, data_game=game)[
        h2[GAMES[game].name],
        nav(".chips", aria_label=f"{GAMES[game].name}: contents")[contents],
        div(".sections")[[part_of(game, part, app_address) for part in sections]],
    ]


def part_of(game: str, part: Section, app_address: str, level: int = 3) -> Node:
    """One section as a card, under a heading of that level. In the app itself, `app_address` is empty."""

    def first_cell(number: int, text: str) -> Node:
        if not part.links or not part.links[number]:
            return text
        address = app_address + fragment_for("roll", {"game": game, **part.links[number]})
        return a(href=address, target="_blank" if app_address.startswith("..") else None)[text]

    rows = [
        tr[th(scope="row")[first_cell(number, row[0])], [td[cell] for cell in row[1:]]]
        for number, row in enumerate(part.rows)
    ]
    return section(".card", id=f"{game}-{part.id}")[
        (h2 if level == 2 else h3)[part.title],
        [p[paragraph] for paragraph in part.text],
        bool(rows)
        and div(".scrolls", tabindex=0, role="group", aria_label=f"{part.title}: table")[
            table[thead[tr[[th(scope="col")[column] for column in part.columns]]], tbody[rows]]
        ],
        [p(".reading")[strong["Reading "], reading] for reading in part.readings],
    ]


READINGS = (
    "A reading marks a place where the game leaves room and Chancery has chosen. The GM may overrule it."
)
