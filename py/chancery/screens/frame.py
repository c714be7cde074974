"""Turns the app into a drawing: the bar, the routed page, and any open dialog."""

from htpy import Node

from chancery.rules.games import GAMES
from chancery.screens import notices, routes
from chancery.screens.core.app import App
from chancery.screens.core.game import screens_for
from chancery.screens.core.host import Drawing
from chancery.screens.core.links import THEMES, bare
from chancery.screens.pages import home_screen, welcome
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import cached_html, link_button, problem, working
from chancery.screens.widgets.tags import a, div, h1, h2, html_of, nav, rendered, span


def draw(app: App) -> Drawing:
    """A pure function of the app."""
    return _drawing(app, _regions(app))


def draw_or_recover(app: App) -> Drawing:
    """Whatever could not be drawn is closed, so that the next tap starts clean."""
    try:
        return draw(app)
    except Exception as fault:
        app.fail(fault)
    had_dialog, app.dialog, app.keypad = app.dialog, None, None
    if had_dialog:
        return draw_or_recover(app)
    if app.open_campaign and app.link.path == "roll":
        app.roller = screens_for(app).roller()
    return _drawing(app, as_html({"page": _stuck(app, app.problem)}))


def as_html(regions: dict[str, Node]) -> dict[str, str]:
    return {name: html_of(node) for name, node in regions.items()}


def _drawing(app: App, regions: dict[str, str]) -> Drawing:
    campaign = app.open_campaign
    traits = {
        "game": campaign.game if campaign else "",
        "path": app.link.path[:40],
        "screen": "page" if "page" in regions else "roller",
        "embed": "1" if app.embedded else "",
        "theme": THEMES.get(bare(app.link.values.get("theme", "")), app.settings.theme),
        "shortcuts": "on" if app.settings.shortcuts else "off",
    }
    return Drawing(regions, traits, f"{campaign.name} · Chancery" if campaign else "Chancery")


def _regions(app: App) -> dict[str, str]:
    dialog: Node
    if busy := app.jobs.blocking:
        dialog = div(".dialog-body")[h2("#dialog-title.unseen")["Working"], working(busy)]
    else:
        dialog = app.dialog.draw(app) if app.dialog else None
    return as_html({"bar": _bar(app), "notices": notices.draw(app), **_screen(app), "dialog": dialog})


def _screen(app: App) -> dict[str, Node]:
    path = app.link.path
    if app.bad_link:
        return {"page": _stuck(app, app.bad_link, "This link needs mending")}
    if app.page and path not in routes.ROUTES:
        return {"page": [_tabs(app), app.page.draw(app)]}
    if app.page:
        return app.page.regions(app)
    if app.open_campaign is None:
        return {"page": welcome.draw(rendered(home_screen.offer(app)))}
    return {"page": _stuck(app, f"There is no page called “{path[:40]}” in this campaign.", "Nothing here")}


def _stuck(app: App, words: str, title: str = "This screen could not be shown") -> Node:
    ways_on = [link_button("Open the roller", "#/", "button primary"), link_button("Backups", "#/backup")]
    return div(".card.narrow")[h2[title], problem(words), not app.embedded and div(".row")[ways_on]]


def _tabs(app: App) -> Node:
    tabs = [
        a(href=f"#/{path}", aria_current=path == app.link.path and "page")[tab.label]
        for path, tab in routes.book(app).items()
    ]
    return nav(".tabs", aria_label="The GM’s book")[tabs]


def _bar(app: App) -> Node:
    if app.embedded:
        return None
    if app.open_campaign is None:
        return bar("Chancery", "", app.link.path, ())
    return bar(app.campaign.name, GAMES[app.campaign.game].name, app.link.path, tuple(routes.book(app)))


@cached_html
def bar(title: str, game_name: str, path: str, book: tuple[str, ...]) -> Node:
    def place(route: str, text: str, picture: str, style: str | None = None) -> Node:
        return a(href=f"#/{route}", class_=style, aria_current=route == path and "page")[
            icon(picture), span[text]
        ]

    return [
        h1[a(href="#/campaigns")[span[title], game_name and icon("down")]],
        nav(aria_label="Main")[
            place("roll", "Roll", "die"),
            bool(book) and place(path if path in book else book[0], "GM book", "book"),
            game_name and place("log", "Log", "log"),
            place("reference", "Rules", "reference", "roomy" if game_name else None),
            place("table", "Table", "table", "roomy"),
            place("more", "More", "more"),
        ],
    ]
