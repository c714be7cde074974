"""The index that finds a WARPS campaign's earlier tasks."""

from weakref import WeakKeyDictionary

from chancery.campaign.campaign import Campaign, Progress
from chancery.campaign.matching import Index
from chancery.campaign.warps.tasks import TASKS, findables
from chancery.screens.core.app import App
from chancery.screens.core.memo import cached_while

_BATCH = 25
_indexes = WeakKeyDictionary[Campaign, Index]()


@cached_while[Campaign](lambda campaign: TASKS.stamp(campaign.state))
def index_of(campaign: Campaign) -> Index:
    index = _indexes.setdefault(campaign, Index())
    index.update(findables(campaign.state))
    return index


def index_ahead(app: App) -> None:
    """Do in slices, once for each campaign, what `index_of` would otherwise do at the first keystroke."""
    campaign = app.campaign
    if campaign not in _indexes and len(TASKS.of(campaign.state)) > _BATCH:
        _indexes[campaign] = Index()
        app.later(lambda: app.jobs.start("Indexing the tasks", _fill(campaign), blocks=False))


def _fill(campaign: Campaign) -> Progress:
    stamp, tasks = TASKS.stamp(campaign.state), list(findables(campaign.state))
    for start in range(0, len(tasks), _BATCH):
        # Otherwise a task that has gone since would come back.
        if TASKS.stamp(campaign.state) != stamp:
            return
        _indexes[campaign].add(tasks[start : start + _BATCH])
        yield start / len(tasks)
