"""What the roller offers for the goal, the task and the obstacle, from what was used before."""

from collections.abc import Iterable, Iterator
from itertools import islice

from htpy import Node

from chancery.campaign.last_odyssey import rulings
from chancery.campaign.last_odyssey.investigations import INVESTIGATION
from chancery.campaign.last_odyssey.picks import TextField
from chancery.campaign.last_odyssey.rolls import ROLL
from chancery.campaign.last_odyssey.rulings import Ruling
from chancery.campaign.text import key_of, unaccented
from chancery.screens.core.actions import on
from chancery.screens.core.app import App
from chancery.screens.last_odyssey import picks
from chancery.screens.last_odyssey.roller import LastOdysseyRoller, recall_of
from chancery.screens.prep import offers as prep_offers
from chancery.screens.roller.check import offer

_OFFERS = 4


def offers(app: App, field: TextField) -> list[Node]:
    """Buttons that fill in that field."""
    roller = LastOdysseyRoller.of(app)
    draft, earlier = roller.draft, roller.draft.set_aside
    if field == "task":
        way_back = [_way_back(earlier.task or earlier.obstacle)] if earlier else []
        prepared = prep_offers.buttons(app, "" if draft.used_by or draft.source == "link" else draft.task)
        return [*way_back, *prepared, *map(_ruling_button, _rulings_for(app, roller))]
    typed = (draft.goal if field == "goal" else draft.obstacle).strip()
    words = unaccented(typed).split()
    alike = (text for text in _distinct(_used(app, field)) if all(word in unaccented(text) for word in words))
    others = [text for text in islice(alike, _OFFERS) if text != typed]
    return [offer(text, on(picks.adopt, field, text)) for text in others]


def circumstances_used_lately(app: App) -> Iterator[str]:
    rolls = ROLL.among(app.campaign.newest())
    return _distinct(name for roll in rolls for name in roll.data.get("circumstances", ()))


def _rulings_for(app: App, roller: LastOdysseyRoller) -> list[Ruling]:
    """Those like the task; before it is typed, those of the obstacle, or else the latest."""
    draft, sees_notebook = roller.draft, app.viewer.may("see-notebook")
    words = draft.task if draft.task.strip() else draft.obstacle
    found: Iterable[Ruling | None] = (
        recall_of(app).search(app.state, words, _OFFERS + 1, sees_notebook) if words.strip() else []
    )
    if not found and not draft.task.strip():
        found = (rulings.ruling_on(app.state, task, sees_notebook) for task in _distinct(_used(app, "task")))
    shown = key_of(draft.set_aside.task if draft.set_aside else draft.task)
    return list(islice((ruling for ruling in found if ruling and key_of(ruling["task"]) != shown), _OFFERS))


def _way_back(subject: str) -> Node:
    return offer(f"Still “{subject}”?", on(picks.go_back), note="Back to it, with these picks")


def _ruling_button(ruling: Ruling) -> Node:
    is_challenge = "barred" not in ruling and ruling["calls"]
    gist = (
        rulings.variant_in_words(ruling["calls"][0])
        if is_challenge
        else rulings.ruling_in_words({**ruling, "calls": []})
    )
    return offer(ruling["task"], on(picks.adopt, "task", ruling["task"]), note=gist)


def _used(app: App, field: TextField) -> Iterator[str]:
    """What recent rolls had in that field, newest first."""
    for event in app.campaign.newest():
        if ROLL.matches(event):
            yield event.data.get(field, "")
        elif field == "goal" and INVESTIGATION.matches(event):
            yield event.data.get("goal", "")


def _distinct(texts: Iterable[str]) -> Iterator[str]:
    seen = {""}
    for text in texts:
        if key_of(text) not in seen:
            seen.add(key_of(text))
            yield text
