"""The roller's own state: the challenge being built, and the index that brings rulings back."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from chancery.campaign.campaign import Campaign
from chancery.campaign.last_odyssey import picks
from chancery.campaign.last_odyssey.plan import Draft, Plan
from chancery.campaign.last_odyssey.recall import Recall
from chancery.campaign.last_odyssey.rulings import RULINGS
from chancery.screens.core.app import App, Roller

_INDEXING = "Indexing the rulings"
# A book of this many rulings is first indexed after the page has been painted.
_LARGE_BOOK = 100
_recalls = WeakKeyDictionary[Campaign, Recall]()


@dataclass
class LastOdysseyRoller(Roller):
    draft: Draft = field(default_factory=Draft)
    has_started: bool = field(default=False, init=False)

    def switched(self, app: App) -> None:
        self.draft = picks.for_another_character(self.draft)

    def refresh(self, app: App) -> None:
        is_first, self.has_started = not self.has_started, True
        if app.embedded or not app.open_campaign or recall_of(app).is_current(app.state):
            return
        if is_first and len(RULINGS.of(app.state)) > _LARGE_BOOK:
            app.later(lambda: None)
        elif not app.jobs.find(_INDEXING):
            app.jobs.start(_INDEXING, recall_of(app).catch_up(app.state), blocks=False)


def recall_of(app: App) -> Recall:
    """The campaign's index, which outlasts the new roller that each scene begins with."""
    if app.campaign not in _recalls:
        _recalls[app.campaign] = Recall()
    return _recalls[app.campaign]


def draft_of(app: App) -> Draft:
    return LastOdysseyRoller.of(app).draft


def set_draft(app: App, draft: Draft) -> None:
    LastOdysseyRoller.of(app).draft = draft


def plan_of(app: App) -> Plan:
    """The challenge as it stands for whoever is rolling."""
    return Plan(app.state, draft_of(app), app.character, app.viewer.may("see-notebook"))
