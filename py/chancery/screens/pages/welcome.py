"""What a device with no campaign sees."""

from htpy import Node
from markupsafe import Markup

from chancery.rules.games import GAMES
from chancery.screens.core.actions import action, by_name, on
from chancery.screens.core.app import App
from chancery.screens.widgets.dice import sample_dice
from chancery.screens.widgets.parts import button, cached_html, link_button
from chancery.screens.widgets.tags import a, button_element, div, h2, p, small, span, strong


@action
def pick(app: App, game: str) -> None:
    app.enter(app.store.for_game(game))
    if app.link.path != "roll":
        app.go("roll")
    app.host.focus("party")


@cached_html
def draw(offer: Markup | None = None) -> Node:
    return div(".welcome")[
        h2["What are you playing?"],
        p["Chancery knows the rules, shows the exact odds and remembers the GM’s rulings."],
        div(".games")[
            [
                button_element(".game", data_game=game.id, data_do=on(pick, game.id), data_leads_to=game.id)[
                    span(".tray", aria_hidden="true")[sample_dice(game.id)],
                    strong[game.name],
                    small[game.pitch],
                ]
                for game in GAMES.values()
            ]
        ],
        offer,
        div(".row")[
            paste_button(), link_button("Bring a campaign from a backup", "#/backup", picture="save")
        ],
        credits(),
    ]


def paste_button() -> Node:
    return button("Paste a link", by_name("share.paste:begin"), picture="share", testid="paste-link")


def credits() -> Node:
    return p(".credits")[
        "Chancery is a free, unofficial aid. ",
        [
            [
                game.credit,
                " See ",
                a(href=f"https://{game.site}", target="_blank", rel="noopener")[game.site],
                ". ",
            ]
            for game in GAMES.values()
        ],
    ]
