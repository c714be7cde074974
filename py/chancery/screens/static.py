"""The pages that are written at build time."""

from collections.abc import Mapping

from htpy import Node, a, body, div, fragment, h1, head, header, html, link, main, meta, nav, span, title
from htpy import dialog as dialog_element
from htpy import template as template_element
from markupsafe import Markup

from chancery.rules.games import GAMES
from chancery.screens import frame, reference, welcome
from chancery.screens.actions import on
from chancery.screens.app import App
from chancery.screens.game import screens_of
from chancery.screens.host import Host
from chancery.screens.links import Link
from chancery.screens.parts import aside, tap
from chancery.screens.roller import roll


def first_screen() -> str:
    """The welcome, and templates of what may take its place before Python starts."""
    templates = [template_element(id=f"first-{game}")[_layout(_drawn(game))] for game in GAMES] + [
        template_element("#first-link")[_layout(_waiting())]
    ]
    return str(fragment[_layout(_drawn("")), div("#said.unseen", role="status"), templates])


def pages() -> dict[str, str]:
    everything = [reference.of_game(game, "index.html") for game in GAMES]
    built = {"reference.html": _page("Reference", "", [_reference_bar(), main("#page")[_framed(everything)]])}
    for game, about in GAMES.items():
        whole = reference.of_game(game, "../index.html")
        built[f"reference/{game}.html"] = _page(
            about.name, game, main(".bare")[h1(".unseen")["Reference"], _framed(whole)]
        )
        for part in screens_of(game).reference():
            single = div(".reference.single")[reference.part_of(game, part, "../index.html")]
            built[f"reference/{game}-{part.id}.html"] = _page(
                f"{about.name}: {part.title}", game, main(".bare")[single, aside(about.credit)]
            )
    return built


def _drawn(game: str) -> Mapping[str, str]:
    app = App(Host(), frame.draw)
    app.link = Link("#/roll")
    app.enter(app.shelf.create(game) if game else None)
    return frame.draw(app).regions


def _waiting() -> Mapping[str, str]:
    """Only Python reads a link, so until then the page shows no more than its task and Roll."""
    regions: dict[str, Node] = {
        "bar": frame.bar("Chancery", "", "roll", ()),
        "setup": div(".card.waiting")[span(".caption")["Challenge"], span(".task", data_task=True)],
        "stage": div(".result.empty"),
        "dock": div(".throw")[
            tap("Roll", on(roll), "roll", picture="die", key="r", testid="roll", once=True)
        ],
    }
    return {name: str(fragment[node]) for name, node in regions.items()}


def _layout(regions: Mapping[str, str]) -> Node:
    def region(name: str) -> Node:
        return div(id=name, data_region=True, tabindex=-1)[Markup(regions.get(name, ""))]

    return [
        header("#bar", data_region=True)[Markup(regions.get("bar", ""))],
        main[
            region("notices"),
            div(".roller")[
                div(".column")[region("party"), region("calls"), region("setup")],
                div(".column")[region("stage"), region("recent"), region("dock")],
            ],
            region("page"),
        ],
        dialog_element("#sheet", data_region=True, aria_labelledby="sheet-title"),
    ]


def _reference_bar() -> Node:
    places = [*((f"#{game.id}", game.name) for game in GAMES.values()), ("index.html", "Roll")]
    return header("#bar")[
        h1["Chancery reference"],
        nav(".worded", aria_label="Main")[[a(href=href)[text] for href, text in places]],
    ]


def _framed(content: Node) -> Node:
    return [aside(reference.READINGS), content, welcome.credits()]


def _page(name: str, game: str, content: Node) -> str:
    return str(
        html(lang="en", data_game=game or None)[
            head[
                meta(charset="utf-8"),
                meta(
                    {"http-equiv": "Content-Security-Policy"}, content="default-src 'self'; script-src 'none'"
                ),
                meta(name="viewport", content="width=device-width, initial-scale=1"),
                meta(name="color-scheme", content="light dark"),
                title[f"{name} · Chancery"],
                link(rel="stylesheet", href="../app.css" if game else "app.css"),
                link(rel="icon", href="../icons/icon.svg" if game else "icons/icon.svg"),
            ],
            body[content],
        ]
    )
