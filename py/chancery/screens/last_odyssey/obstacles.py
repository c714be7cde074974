"""Open obstacles, with their attempts: on the roller, in the GM’s book, and each in a dialog."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from htpy import Node

from chancery.campaign.event_types import Nothing
from chancery.campaign.last_odyssey import obstacles, picks
from chancery.campaign.last_odyssey.obstacles import OBSTACLES, Attempt, Obstacle
from chancery.campaign.party import CHARACTERS, name_of
from chancery.campaign.state import State
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog, Page
from chancery.screens.core.memo import cached_while
from chancery.screens.last_odyssey import anima
from chancery.screens.last_odyssey.picks import change_obstacle
from chancery.screens.last_odyssey.roller import draft_of, set_draft
from chancery.screens.nights import endings
from chancery.screens.widgets.dialogs import dialog_frame, opens
from chancery.screens.widgets.fields import page_of
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside, button, link_button
from chancery.screens.widgets.tags import div, h2, header, li, rendered, section, small, span, strong, ul

_ON_THE_ROLLER = 6
_ATTEMPTS_IN_A_ROW = 5
_PICTURES = {"success": "success", "fortune": "fortune", "failure": "failure", "reopened": "undo"}
_WORDS = {
    "success": "succeeded",
    "fortune": "got by on good fortune",
    "failure": "failed",
    "reopened": "may try again",
}
_PAST = "The party is past this obstacle."


@cached_while[App](lambda app: OBSTACLES.stamp(app.state))
def _latest_first(app: App) -> list[Obstacle]:
    every = (obstacle for same_name in OBSTACLES.of(app.state).values() for obstacle in same_name)
    return sorted(every, key=lambda obstacle: obstacle["attempts"][-1]["roll"], reverse=True)


def _open_obstacles(app: App) -> Iterator[Obstacle]:
    return (obstacle for obstacle in _latest_first(app) if obstacles.is_in_the_way(app.state, obstacle))


def _title(state: State, obstacle: Obstacle) -> str:
    """Its name, numbered if an older one of that name is still open."""
    older = [
        other
        for other in obstacles.open_named(state, obstacle["obstacle"])
        if other["number"] < obstacle["number"]
    ]
    return f"{obstacle['obstacle']} ({len(older) + 1})" if older else obstacle["obstacle"]


def _row(state: State, obstacle: Obstacle) -> Node:
    attempts = ", ".join(
        f"{name_of(state, attempt['character'])} {_WORDS[attempt['result']]}"
        for attempt in obstacle["attempts"][-_ATTEMPTS_IN_A_ROW:]
    )
    dialog = ObstacleDialog(obstacle["obstacle"], obstacle["number"])
    return li[button(_title(state, obstacle), opens(dialog), "choice quiet", note=attempts)]


@cached_while[App](lambda app: (OBSTACLES.stamp(app.state), CHARACTERS.stamp(app.state), app.role))
def ongoing(app: App) -> Node:
    shown = list(islice(_open_obstacles(app), _ON_THE_ROLLER + 1))
    has_more = len(shown) > _ON_THE_ROLLER and app.viewer.may("see-notebook")
    rows = [_row(app.state, obstacle) for obstacle in shown[:_ON_THE_ROLLER]]
    return rendered([rows, has_more and li[link_button("All open obstacles", "#/obstacles", "button quiet")]])


@dataclass
class ObstaclesPage(Page):
    page: int = 0

    def arrive(self, app: App) -> None:
        self.page = 0

    def draw(self, app: App) -> Node:
        shown, turning = page_of(self.field(lambda form: form.page), _open_obstacles(app))
        rows = [_row(app.state, obstacle) for obstacle in shown]
        return section(".card.narrow")[
            header[
                h2["Open obstacles"],
                bool(rows) and button("Leave them all behind", on(self.move_on), once=True),
            ],
            ul(".rows")[rows] if rows else not self.page and aside("Nothing stands in the party’s way."),
            turning,
            div(".row")[endings.buttons(app)],
        ]

    @action
    def move_on(self, app: App) -> None:
        app.record(obstacles.MOVE_ON, Nothing())
        self.page = 0


@dataclass
class ObstacleDialog(Dialog):
    name: str
    number: int

    def draw(self, app: App) -> Node:
        obstacle = obstacles.find(app.state, self.name, self.number)
        if obstacle is None:
            return dialog_frame(app, self.name, aside(_PAST))
        each = obstacle["each"]
        body = [
            "goal" in obstacle and aside(f"Goal: {obstacle['goal']}"),
            ul(".rows")[[self._attempt(app, obstacle, attempt) for attempt in obstacle["attempts"]]],
            aside(
                "A result binds only the roller."
                if each
                else "One success clears it; a failure closes that approach to all."
            ),
        ]
        switch = on(change_obstacle, self.name, self.number, "shared" if each else "each")
        buttons = [
            app.viewer.may("rule")
            and [
                button("Leave behind", on(self.leave), "quiet", once=True),
                button("Make it shared" if each else "Each for themselves", switch, once=True),
            ],
            button("Attempt it" if each else "Try another approach", on(self.approach), "primary"),
        ]
        return dialog_frame(app, _title(app.state, obstacle), body, buttons)

    def _attempt(self, app: App, obstacle: Obstacle, attempt: Attempt) -> Node:
        result = attempt["result"]
        return li[
            icon(_PICTURES[result]),
            span(".words")[
                span[strong[name_of(app.state, attempt["character"])], " ", _WORDS[result]],
                small[attempt["task"]],
            ],
            result == "failure"
            and div(".row")[
                anima.for_attempt(app, obstacle, attempt),
                app.viewer.may("rule") and button("Reopen", on(self.reopen, attempt["roll"]), once=True),
            ],
        ]

    def _obstacle(self, app: App) -> Obstacle:
        obstacle = obstacles.find(app.state, self.name, self.number)
        if obstacle is None:
            raise ChanceryError(_PAST)
        return obstacle

    @action
    def reopen(self, app: App, roll: str) -> None:
        obstacle = self._obstacle(app)
        for attempt in obstacles.failures(obstacle):
            if attempt["roll"] == roll:
                app.record(obstacles.CHANGE_OBSTACLE, obstacles.reopening(obstacle, attempt))

    @action
    def leave(self, app: App) -> None:
        change_obstacle(app, self.name, self.number, "leave")
        app.close()

    @action
    def approach(self, app: App) -> None:
        set_draft(app, picks.at_obstacle(draft_of(app), self._obstacle(app)))
        app.close()
        if app.link.path != "roll":
            app.go("roll")
