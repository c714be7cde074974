"""The GM ends a scene or a night, and says which obstacles stay in the party's way."""

from dataclasses import dataclass, field
from typing import Literal

from htpy import Node

from chancery.campaign.nights import ENDING, MOST_NAMED, Place, ending_of, keeping
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.game import screens_for
from chancery.screens.history import revise
from chancery.screens.history.log import entry_of
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import text_field, toggles
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import li, span, ul


def buttons(app: App) -> Node:
    """For the GM, wherever a scene or a night may end."""
    return app.viewer.may("rule") and [
        button("End the scene", on(begin, "scene")),
        button("End the night", on(begin, "night")),
    ]


@action
def begin(app: App, ends: Literal["scene", "night"]) -> None:
    app.open(EndingDialog(ends))


@action
def review(app: App, event_id: str) -> None:
    app.open(KeepDialog(event_id))


def _key(place: Place) -> str:
    return f"{place['number']}:{place['obstacle']}"


def _label(place: Place, places: list[Place]) -> str:
    """Its name, numbered if an older one of that name is listed too."""
    older = sum(
        other["obstacle"] == place["obstacle"] and other["number"] < place["number"] for other in places
    )
    return f"{place['obstacle']} ({older + 1})" if older else place["obstacle"]


@dataclass
class EndingDialog(Dialog):
    ends: Literal["scene", "night"]
    title: str = ""
    kept: list[str] = field(default_factory=list)

    def draw(self, app: App) -> Node:
        places, end = screens_for(app).open_places(app.state, ""), on(self.end)
        choices = [(_key(place), _label(place, places)) for place in places[:MOST_NAMED]]
        body = [
            text_field(
                "A title for the recap", self.field(lambda form: form.title), hint="Optional", enter=end
            ),
            bool(places)
            and [
                toggles("Keep any that still stand in the way", self.field(lambda form: form.kept), choices),
                aside("The others are left behind, so what failed at them is no longer closed."),
            ],
            self.ends == "night" and aside("Next come the recap and a backup."),
        ]
        title = f"End the {self.ends}"
        return dialog_frame(app, title, body, button(title, end, "primary", once=True))

    @action
    def end(self, app: App) -> None:
        if not app.viewer.may("rule"):
            raise ChanceryError(f"Only the GM can end a {self.ends}.")
        places = screens_for(app).open_places(app.state, "")
        kept = [place for place in places if _key(place) in self.kept]
        app.record(ENDING, ending_of(self.ends, places, kept, self.title))
        app.roller = screens_for(app).roller()
        app.go("recap" if self.ends == "night" else "roll")
        app.notice = f"The {self.ends} has ended."


@dataclass
class KeepDialog(Dialog):
    """What an ending left behind, to keep after all."""

    event_id: str

    def draw(self, app: App) -> Node:
        left = ENDING.data_of(entry_of(app, self.event_id).event).get("left", [])
        rows = [
            li[
                span[_label(place, left)],
                button("Keep", on(self.keep, _key(place)), name=f"Keep {_label(place, left)}", once=True),
            ]
            for place in left
        ]
        body = [ul(".rows")[rows], aside("A kept obstacle is in the way again, with what failed at it.")]
        return dialog_frame(app, "Left behind", body)

    @action
    def keep(self, app: App, key: str) -> None:
        ending = ENDING.data_of(entry_of(app, self.event_id).event)
        for place in ending.get("left", ()):
            if _key(place) == key:
                revise.correct(app, self.event_id, ENDING, keeping(ending, place))
