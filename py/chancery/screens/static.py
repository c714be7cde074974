"""The pages that are written at build time."""

from collections.abc import Mapping

from htpy import Node, html
from markupsafe import Markup

from chancery.campaign.party import GUEST
from chancery.rules.games import GAMES
from chancery.screens import frame, routes
from chancery.screens.core.actions import on
from chancery.screens.core.game import screens_of
from chancery.screens.core.host import Host
from chancery.screens.core.links import Link
from chancery.screens.embed import layout, page
from chancery.screens.pages import reference_tables, welcome
from chancery.screens.roller import roll_bar
from chancery.screens.session import new_app
from chancery.screens.widgets.parts import aside
from chancery.screens.widgets.tags import (
    a,
    body,
    dialog_element,
    div,
    h1,
    head,
    header,
    html_of,
    input,
    label,
    link,
    main,
    meta,
    nav,
    span,
    template_element,
    title,
)

# In a sandboxed frame WebKit matches nothing to 'self', hence the schemes.
_POLICY = "default-src 'self' https: http:; script-src 'none'"
# In the order that a keyboard meets them. Notices come first, and show over every page.
_ROLLER = ("notices", "party", "check", "keypad", "roll-bar", "result-panel", "under-way", "recent")


def first_screen() -> str:
    """The welcome, and templates of what may take its place before Python starts."""
    screens = {f"first-{game}": _drawn(game) for game in GAMES}
    for game in ("", *GAMES):
        screens |= {f"first-waiting-{game}": _waiting(game), f"first-embed-{game}": _embedded(game)}
    templates = [template_element(id=name)[_layout(regions)] for name, regions in screens.items()]
    way_out = label("#way-out.field", hidden=True)[
        span(".caption")["Copy this link into a new tab"], input(readonly=True, data_testid="way-out")
    ]
    return html_of([_layout(_drawn("")), way_out, div("#said.unseen", role="status"), templates])


def pages() -> dict[str, str]:
    everything = [reference_tables.of_game(game, "index.html") for game in GAMES]
    built = {"reference.html": _page("Reference", "", [_reference_bar(), main("#page")[_framed(everything)]])}
    for game, about in GAMES.items():
        whole = reference_tables.of_game(game, "../index.html")
        built[f"reference/{game}.html"] = _page(
            about.name, game, main(".bare")[h1(".unseen")["Reference"], _framed(whole)]
        )
        for part in screens_of(game).reference():
            single = div(".reference.single")[reference_tables.part_of(game, part, "../index.html")]
            built[f"reference/{game}-{part.id}.html"] = _page(
                f"{about.name}: {part.title}", game, main(".bare")[single, aside(about.credit)]
            )
    return built


def _drawn(game: str) -> Mapping[str, str]:
    app = new_app(Host())
    app.link = Link("#/roll")
    app.enter(app.store.create(game) if game else None)
    routes.settle(app)
    return frame.draw(app).regions


def _waiting(game: str) -> Mapping[str, str]:
    """Only Python reads a link or a campaign, so until then there are no picks: just the task and Roll."""
    regions: dict[str, Node] = {
        "party": div(".roster.waiting"),
        "check": div(".card.waiting")[span(".task", data_task=True), span(".gist", data_terms=True)],
        "recent": div(".waiting"),
        "under-way": div(".waiting"),
        "roll-bar": roll_bar.frame(
            roll_bar.note("", "No need to wait: a tap on Roll is kept."),
            None,
            roll_bar.roll_controls(new_app(Host()), ()),
        ),
    }
    return {**_drawn(game), "page": ""} | frame.as_html(regions)


def _embedded(game: str) -> Mapping[str, str]:
    return frame.as_html(
        layout.regions(
            layout.heading("", "", layout.who_rolls(GUEST)),
            layout.early_roll_bar(on(page.roll, ""), is_asleep=True),
            layout.no_result(game),
            layout.foot("index.html", layout.KEEPING),
        )
    )


def _layout(regions: Mapping[str, str]) -> Node:
    def region(name: str) -> Node:
        return div(id=name, data_region=True, tabindex=-1)[Markup(regions.get(name, ""))]

    return [
        header("#bar", data_region=True)[Markup(regions.get("bar", ""))],
        main[
            div(".roller")[[region(name) for name in _ROLLER]],
            region("page"),
        ],
        dialog_element(
            "#dialog", data_region=True, aria_modal="true", aria_labelledby="dialog-title", tabindex=-1
        ),
        div("#backdrop"),
    ]


def _reference_bar() -> Node:
    places = [*((f"#{game.id}", game.name) for game in GAMES.values()), ("index.html", "Roll")]
    return header("#bar")[
        h1["Chancery reference"],
        nav(".worded", aria_label="Main")[[a(href=href)[text] for href, text in places]],
    ]


def _framed(content: Node) -> Node:
    return [aside(reference_tables.READINGS), content, welcome.credits()]


def _page(name: str, game: str, content: Node) -> str:
    return str(
        html(".static", lang="en", data_game=game or None)[
            head[
                meta(charset="utf-8"),
                meta(http_equiv="Content-Security-Policy", content=_POLICY),
                meta(name="viewport", content="width=device-width, initial-scale=1"),
                meta(name="color-scheme", content="light dark"),
                title[f"{name} · Chancery"],
                link(rel="stylesheet", href="../app.css" if game else "app.css"),
                link(rel="icon", href="../icons/icon.svg" if game else "icons/icon.svg"),
            ],
            # An address that ends in #light or #dark sets the theme, through :target.
            body[content, span("#light", hidden=True), span("#dark", hidden=True)],
        ]
    )
