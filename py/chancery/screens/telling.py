"""Any entry in plain words."""

from chancery.campaign.campaign import Campaign
from chancery.campaign.events import CORRECT, SUMMARY, UNDO, Entry
from chancery.campaign.party import name_of
from chancery.campaign.state import State
from chancery.screens.game import Telling, screens_of
from chancery.screens.wording import counted, listed

# How many steps of "undid the undoing of…" are spelled out.
_DEPTH = 3


def tell(campaign: Campaign, entry: Entry, depth: int = 0) -> Telling:
    event, game = entry.event, screens_of(campaign.game)
    if event.kind in (UNDO, CORRECT):
        return _revision(campaign, entry, depth)
    if event.kind == SUMMARY:
        return Telling(f"A summary of {counted(event.data['entries'], 'earlier entry', 'earlier entries')}")
    if event.kind == "title":
        return Telling(f"Campaign named “{event.data['name']}”")
    if event.kind == "call":
        return Telling(f"Called to roll: {event.data['title']}", characters=tuple(event.data["characters"]))
    if event.kind == "end-call":
        return Telling("A call was ended")
    if event.kind == "character":
        return Telling("Joined the party", characters=(event.data["character"],))
    if event.kind == "edit":
        retired = event.data.get("retired")
        changes = [name for name in event.data if name not in ("character", "name", "retired")]
        title = "Edited" if retired is None else "Retired" if retired else "Came out of retirement"
        return Telling(title, listed(changes).capitalize(), (event.data["character"],))
    return game.tell(campaign.state, entry)


def who(state: State, told: Telling) -> str:
    return listed(name_of(state, character) for character in told.characters)


def sentence(state: State, told: Telling) -> str:
    head = ": ".join(filter(None, [who(state, told), told.title]))
    return " ".join(f"{part.rstrip('.')}." for part in (head, told.verdict, told.detail) if part)


def standing(entry: Entry) -> str:
    if entry.undone:
        return "Undone"
    if entry.conflict:
        return f"Does not count: {entry.conflict}"
    return "Corrected" if entry.corrected else ""


def _revision(campaign: Campaign, entry: Entry, depth: int) -> Telling:
    event = entry.event
    original = campaign.ledger.find(event.about) if depth < _DEPTH else None
    if original is None:
        return Telling("Undid an earlier entry" if event.kind == UNDO else "Corrected an earlier entry")
    if event.kind == CORRECT:
        was = tell(campaign, Entry(original), depth + 1)
        before = ", ".join(filter(None, [who(campaign.state, was), was.verdict, was.detail]))
        return Telling(f"Corrected: {was.title}", f"First entered as: {before}", was.characters)
    was = tell(campaign, campaign.ledger.entry(original), depth + 1)
    if original.kind == UNDO:
        return Telling(was.title.replace("Undid", "Restored", 1), characters=was.characters)
    return Telling(f"Undid: {was.title}", characters=was.characters)
