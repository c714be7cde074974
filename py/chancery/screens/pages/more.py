"""The menu and this device's settings."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.schema import validate
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Page, Settings
from chancery.screens.pages import welcome
from chancery.screens.widgets.parts import aside, button, labelled, link_button
from chancery.screens.widgets.tags import a, dd, div, dl, dt, h2, kbd, nav, p, section

_PLACES = (
    ("Campaigns", "campaigns", "book"),
    ("Recap, and ending the night", "recap", "night"),
    ("Back up and restore", "backup", "save"),
    ("Shared table", "table", "table"),
    ("Rules", "reference", "reference"),
    ("Are my dice fair?", "dice", "die"),
)
_SHORTCUTS = (
    ("R", "Roll"),
    ("D", "Enter real dice"),
    ("T", "Throw plain dice"),
    ("A", "Anima or Determination"),
    ("N", "Clear the check"),
    ("E", "Everyone rolls"),
    ("C", "Call for a roll"),
    ("U", "Undo"),
    ("O", "Options"),
    ("P", "Party"),
    ("L", "WARPS’s challenges"),
    ("Esc", "Close a dialog"),
)
_CHOICES: tuple[tuple[str, str, dict[str, str | bool]], ...] = (
    ("theme", "Theme", {"Follow the device": "auto", "Light": "light", "Dark": "dark"}),
    ("awake", "Screen", {"Keep it awake": True, "Let it sleep": False}),
    ("shortcuts", "Keyboard shortcuts", {"On": True, "Off": False}),
)
_WAKE_LOCK_NOTES = {
    "held": "The screen is being kept awake.",
    "refused": "The browser is letting the screen sleep. Each tap asks again; Low Power Mode may refuse.",
    "unavailable": "The screen may still sleep: this browser cannot keep it awake at this address.",
}


@dataclass
class MorePage(Page):
    def draw(self, app: App) -> Node:
        settings = [
            [
                labelled(
                    caption,
                    "chips",
                    [
                        button(text, on(_set, name, value), pressed=getattr(app.settings, name) == value)
                        for text, value in choices.items()
                    ],
                ),
                _wake_lock_note(app) if name == "awake" else None,
            ]
            for name, caption, choices in _CHOICES
        ]
        return [
            div(".pair")[
                nav(".card.menu", aria_label="Pages")[
                    [link_button(text, f"#/{path}", picture=picture) for text, path, picture in _PLACES],
                    welcome.paste_button(),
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


def _wake_lock_note(app: App) -> Node:
    note = _WAKE_LOCK_NOTES.get(app.host.wake_lock)
    return aside(note) if note else None


@action
def _set(app: App, name: str, value: str | bool) -> None:
    app.settings = validate(Settings, app.settings._asdict() | {name: value})
    app.store.set_local("settings", app.settings)
    app.host.keep_awake(app.settings.awake)
