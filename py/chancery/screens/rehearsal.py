"""A throwaway session of each game, played before Python's snapshot is taken.

A first use compiles patterns, builds schema readers and draws parts that are then remembered. After a
rehearsal the snapshot holds all that, so a player's first tap on a control is as quick as their second.
"""

import json
import re
from collections.abc import Iterator

from chancery.rules.games import GAMES
from chancery.screens import routes, session
from chancery.screens.core.app import App
from chancery.screens.core.host import Drawing, Host
from chancery.screens.pages import reference, reference_tables

_CONTROL = re.compile(r'data-(do|type)="([^"]+)"(?![^>]* disabled)')
# These would close a dialog before its other controls have had their turn, or leave the campaign.
_LEFT_OUT = ("widgets.dialogs:close", "widgets.dialogs:dismiss", "table.", "pages.campaigns:switch")
# It does for a name, a number and a die's face.
_TYPED = "3"
_MOST_TAPS = 150


class Stage(Host):
    """A host that keeps the latest drawing, and has no storage but its own."""

    drawing = Drawing({}, {}, "")

    def paint(self, page: Drawing) -> None:
        self.drawing = page


def rehearse() -> None:
    """Use each kind of control once, on every page."""
    for game in GAMES:
        for part in reference_tables.sections_of(game):
            reference.topic_card(game, part.id)
        stage, tried = Stage(), set[str]()
        app = session.start(stage, f"#/roll?game={game}")
        # The list of campaigns comes last, because its buttons end this one.
        others = [path for path in routes.ROUTES if path != "campaigns"]
        for path in ("roll", *routes.book(app), *others, "campaigns"):
            _try_everything(app, stage, f"#/{path}", tried)


def rehearse_embeds() -> None:
    """The same for embeds alone. Every reader downloads what this leaves in memory."""
    for game in GAMES:
        stage, address = Stage(), f"#/roll?game={game}&embed=1"
        # With the keypad open, Roll would wait for real dice.
        _try_everything(session.start(stage, address), stage, address, {"widgets.keypad:_open in NoneType"})


def _try_everything(app: App, stage: Stage, address: str, tried: set[str]) -> None:
    session.visit(app, address)
    path = app.link.path
    for _ in range(_MOST_TAPS):
        while app.jobs:
            app.perform(app.jobs.step)
        if untried := next((control for control in _controls(app, stage) if control[0] not in tried), None):
            tried.add(untried[0])
            session.tap(app, *untried[1])
        elif app.dialog or app.keypad or app.link.path != path:
            app.keypad = None
            session.visit(app, address)
        else:
            return


def _controls(app: App, stage: Stage) -> Iterator[tuple[str, list[str]]]:
    """Each control within reach: its kind, and what the page would send for it."""
    regions = stage.drawing.regions
    for attribute, escaped in _CONTROL.findall(regions["dialog"] or "".join(regions.values())):
        action = escaped.replace("&#34;", '"').replace("&#39;", "'").replace("&amp;", "&")
        name, *arguments = json.loads(action)
        kind = arguments[0] if name == "widgets.dialogs:_open" else name
        sent = [action, _TYPED] if attribute == "type" else [action]
        if not kind.startswith(_LEFT_OUT):
            yield f"{kind} in {type(app.dialog).__name__}", sent
