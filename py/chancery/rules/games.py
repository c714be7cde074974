"""The one registry of games. Each has a package of the same name in rules, campaign and screens."""

from typing import NamedTuple


class Game(NamedTuple):
    id: str
    name: str
    package: str
    sides: int
    has_ties: bool
    pitch: str
    credit: str
    site: str


GAMES = {
    game.id: game
    for game in (
        Game(
            "last-odyssey",
            "Last Odyssey",
            "last_odyssey",
            10,
            False,
            "One d10, rolled under Body, Mind or Spirit.",
            "Last Odyssey is by Blue Phoenix Games, who ask that nothing built on it be sold.",
            "lastodyssey.net",
        ),
        Game(
            "warps",
            "WARPS",
            "warps",
            6,
            True,
            "A pool of d6s. Every 5 or 6 is a success.",
            "WARPS belongs to its author and states no licence.",
            "kaboom242.github.io/warpsRules",
        ),
    )
}
