"""Earlier tasks that resemble the one being typed, each with the check that it was rolled with."""

from htpy import Node

from chancery.campaign.warps import tasks
from chancery.campaign.warps.draft import Draft
from chancery.campaign.warps.plan import Plan
from chancery.screens.core.actions import on
from chancery.screens.core.app import App
from chancery.screens.roller.check import offer
from chancery.screens.warps import picks
from chancery.screens.warps.link_writer import gist
from chancery.screens.warps.task_index import index_of

_OFFERS = 3


def offers(app: App, draft: Draft) -> list[Node]:
    typed = draft.check.task
    if not typed.strip() or "task" in draft.leftover:
        return []
    found = []
    for key in index_of(app.campaign).search(typed, _OFFERS):
        check = tasks.check_for(tasks.TASKS.of(app.state)[key])
        note = gist(Plan(app.state, Draft(check), app.viewer._replace(character="")), with_challenge=True)
        found.append(offer(check.task, on(picks.recall, key), note))
    return found
