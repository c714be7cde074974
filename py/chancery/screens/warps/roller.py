"""The state of the WARPS roller, and the way that the other screens reach it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from chancery.campaign.warps import shared_rolls
from chancery.campaign.warps.draft import Draft, for_another_character, resumed
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.sides import Handful
from chancery.rules.warps import SIDES
from chancery.screens.core.app import App, Roller
from chancery.screens.core.memo import cached_while
from chancery.screens.core.typed_dice import Hand
from chancery.screens.warps.forecast import Forecaster
from chancery.screens.warps.task_index import index_ahead


@dataclass
class WarpsRoller(Roller):
    draft: Draft = field(default_factory=Draft)
    # Whom the draft was last drawn for.
    character: str = field(default="", init=False)
    # The key of the shared roll that was last put here because it waits for this player.
    seat_offered: str = ""
    forecaster: Forecaster = field(default_factory=Forecaster, init=False)

    def switched(self, app: App) -> None:
        if app.character != self.character:
            self.draft = for_another_character(self.draft)

    def refresh(self, app: App) -> None:
        self.character = app.character
        if app.open_campaign and not app.embedded:
            index_ahead(app)
        if app.table and not app.viewer.may("play-anyone") and not app.embedded:
            self._take_seat(app)
        if app.open_campaign and app.link.path == "roll" and not app.party:
            self.forecaster.refresh(app, plan_of(app))

    def _take_seat(self, app: App) -> None:
        """A player who is challenged finds their side ready, unless they are in the middle of a check."""
        keys = [
            key
            for key, shared in shared_rolls.waiting(app.state)
            if app.character in shared_rolls.awaited(app.state, shared)
        ]
        if not keys or self.seat_offered in keys or app.answering:
            return
        if not (app.keypad and app.keypad.has_faces) and not is_being_typed(app):
            self.seat_offered = keys[-1]
            self.draft = resumed(self.draft, shared_rolls.check_to_join(app.state, keys[-1], app.character))


@cached_while[App](lambda app: (app.state, app.campaign.version, WarpsRoller.of(app).draft, app.viewer))
def plan_of(app: App) -> Plan:
    return Plan(app.state, WarpsRoller.of(app).draft, app.viewer)


def draft_of(app: App) -> Draft:
    """The draft as it is on the screen."""
    return plan_of(app).draft


def set_draft(app: App, draft: Draft) -> None:
    WarpsRoller.of(app).draft = draft


def is_being_typed(app: App) -> bool:
    """Whether the roller holds a task that was typed for a roll still to be made."""
    roller = WarpsRoller.of(app)
    is_handed = bool(roller.call) or "task" in app.link
    return bool(roller.draft.check.task.strip()) and "task" not in roller.draft.leftover and not is_handed


def hands_of(handfuls: Sequence[Handful]) -> list[Hand]:
    return [Hand(label, dice, SIDES) for label, dice in handfuls]
