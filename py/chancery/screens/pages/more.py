"""The menu and this device's settings."""

from htpy import Node, a, dd, div, dl, dt, h2, kbd, nav, p, section

from chancery.campaign.shapes import plain, read
from chancery.screens import welcome
from chancery.screens.actions import action, on
from chancery.screens.app import App, Settings
from chancery.screens.parts import goto, labelled, tap

_PLACES = (
    ("Campaigns", "campaigns", "book"),
    ("Back up and restore", "backup", "save"),
    ("Shared table", "table", "table"),
    ("Reference", "reference", "reference"),
    ("Are my dice fair?", "dice", "die"),
)
_SHORTCUTS = (
    ("R", "Roll"),
    ("D", "Enter real dice"),
    ("A", "Anima or Determination"),
    ("N", "New challenge"),
    ("C", "Call for a roll"),
    ("U", "Undo"),
    ("Esc", "Close a sheet"),
)
_CHOICES: tuple[tuple[str, str, dict[str, str | bool]], ...] = (
    ("theme", "Theme", {"Follow the device": "auto", "Light": "light", "Dark": "dark"}),
    ("awake", "Screen", {"Keep it awake": True, "Let it sleep": False}),
    ("shortcuts", "Keyboard shortcuts", {"On": True, "Off": False}),
)


def draw(app: App) -> Node:
    settings = [
        labelled(
            caption,
            "chips",
            [
                tap(text, on(_set, name, value), pressed=getattr(app.settings, name) == value)
                for text, value in choices.items()
            ],
        )
        for name, caption, choices in _CHOICES
    ]
    return [
        div(".pair")[
            nav(".card.menu", aria_label="Pages")[
                [goto(text, f"#/{path}", picture=picture) for text, path, picture in _PLACES]
            ],
            section(".card")[
                h2["On this device"],
                settings,
                dl(".shortcuts")[[div[dt[kbd[key]], dd[meaning]] for key, meaning in _SHORTCUTS]],
            ],
        ],
        welcome.credits(),
        p(".credits")[a(href="licences.txt")["Licences of the software that Chancery runs on"]],
    ]


@action
def _set(app: App, name: str, value: str | bool) -> None:
    app.settings = read(Settings, plain(app.settings) | {name: value})
    app.shelf.write_note("settings", plain(app.settings))
    app.host.keep_awake(app.settings.awake)
