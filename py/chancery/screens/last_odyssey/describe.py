"""Last Odyssey's entries in plain words."""

from functools import cache, lru_cache

from chancery.campaign.events import AnyEvent, Entry
from chancery.campaign.last_odyssey import obstacles, old_rulings, rulings
from chancery.campaign.last_odyssey.characters import ADJUST, Adjustment
from chancery.campaign.last_odyssey.failures import (
    CONSEQUENCE,
    RECOVERY,
    SPEND_ANIMA,
    bearer_of,
    loss_in_words,
)
from chancery.campaign.last_odyssey.investigations import (
    INVESTIGATION,
    QUESTIONS,
    InvestigationRoll,
    dice_earned,
)
from chancery.campaign.last_odyssey.rolls import ROLL
from chancery.campaign.state import State
from chancery.campaign.tuples import maker_of
from chancery.rules.last_odyssey import (
    ATTRIBUTES,
    BARS,
    INJURY_SIDES,
    SIDES,
    Attribute,
    Challenge,
    signed,
)
from chancery.rules.last_odyssey.tables import Bar
from chancery.screens.core.game import Description, Moment
from chancery.screens.core.wording import counted, listed

_NATURALS: dict[int, Moment] = {1: "best", SIDES: "worst"}
_VERDICTS = {"success": "Success", "failure": "Failure"}
_described = maker_of(Description)
_CHANGES: dict[obstacles.ChangeKind, str] = {
    "each": "Each for themselves",
    "shared": "Shared by all",
    "reopen": "Reopened",
    "leave": "Left behind",
}


def describe(state: State, entry: Entry) -> Description:
    event = entry.event
    if ROLL.matches(event):
        return describe_roll(state, entry)
    if INVESTIGATION.matches(event):
        return _investigation(event.data, entry)
    return _follow_up(state, event) or _book_change(event) or _other(event)


@lru_cache(maxsize=4096)
def working(score: int, modifier: int, face: int, attribute: Attribute) -> str:
    """Such as "6 − 4 = 2, within Body 3". A search of the log asks for this at every roll."""
    return Challenge(score, modifier).explain(face, attribute.title())


@cache
def _terms(attribute: Attribute, modifier: int) -> str:
    return rulings.check_in_words(attribute, modifier) if modifier else f"{attribute.title()} check"


def describe_roll(state: State, entry: Entry) -> Description:
    roll = ROLL.data_of(entry.event)
    attribute, modifier, face, outcome = roll["attribute"], roll["modifier"], roll["face"], roll["outcome"]
    title = roll.get("task") or _terms(attribute, modifier)
    if "obstacle" in roll:
        title = f"{title} ({roll['obstacle']})"
    verdict, moment = _VERDICTS[outcome], _NATURALS.get(face, "")
    detail, losses = working(roll["score"], modifier, face, attribute), ""
    for event in entry.follow_ups:
        if CONSEQUENCE.matches(event):
            losses += f" · {loss_in_words(event.data)}"
        elif SPEND_ANIMA.matches(event) and moment != "fortune":
            outcome, verdict, moment = "success", "Good fortune", "fortune"
            detail += " · turned by 1 Anima"
    if circumstances := roll.get("circumstances"):
        detail += f" · {listed(circumstances)}"
    if "helpers" in roll:
        detail += f" · aided by {listed(roll['helpers'])}"
    if goal := roll.get("goal"):
        detail += f" · goal: {goal}"
    if roll.get("overrules"):
        detail += " · a new ruling"
    characters, typed = (roll.get("character", ""),), roll.get("typed", False)
    return _described(
        (title, detail + losses, characters, outcome, verdict, (face,), typed, (), (), None, moment)
    )


def _investigation(roll: InvestigationRoll, entry: Entry) -> Description:
    attribute, members = roll["attribute"], roll["investigators"]
    verdict = f"{dice_earned(roll)}d6 questions"
    for questions in QUESTIONS.among(entry.follow_ups):
        verdict = counted(sum(questions.data["faces"]), "question")
    return Description(
        ": ".join(filter(None, [ATTRIBUTES[attribute].investigation, roll.get("goal")])),
        " · ".join(working(member["score"], 0, member["face"], attribute) for member in members),
        tuple(member.get("character", "") for member in members),
        roll["outcome"],
        verdict,
        tuple(member["face"] for member in members),
        roll.get("typed", False),
    )


def _follow_up(state: State, event: AnyEvent) -> Description | None:
    if SPEND_ANIMA.matches(event):
        place = event.data.get("place")
        return Description("Spent 1 Anima", place["obstacle"] if place else "", (bearer_of(state, event),))
    if CONSEQUENCE.matches(event):
        description, face = (
            Description(loss_in_words(event.data), "", (bearer_of(state, event),)),
            event.data.get("face"),
        )
        if face is None:
            return description
        typed = event.data.get("typed", False)
        return description._replace(
            detail=f"The d12 shows {face}", faces=(face,), typed=typed, sides=(INJURY_SIDES,)
        )
    if RECOVERY.matches(event):
        return Description("Put behind them", event.data["text"], (bearer_of(state, event),))
    if QUESTIONS.matches(event):
        faces = event.data["faces"]
        return Description(f"{counted(sum(faces), 'question')} to the GM", listed(map(str, faces)))
    return None


def _book_change(event: AnyEvent) -> Description | None:
    if rulings.PREPARE_RULING.matches(event):
        return _ruling("Ruling", event.data["task"], event.data, event.data.get("was"))
    if old_rulings.OLD_RULING.matches(event):
        return _ruling("Ruling", event.data["task"], event.data, event.data.get("was"))
    if rulings.AMEND_RULING.matches(event):
        return _ruling("Amended the ruling", event.data["task"], event.data)
    if rulings.RENAME_RULING.matches(event):
        return Description(f"Renamed the ruling: {event.data['task']}", f"It was “{event.data['was']}”")
    if rulings.RETIRE_RULING.matches(event) or rulings.DISCARD_RULING.matches(event):
        variant = event.data.get("variant")
        which = "" if variant is None else rulings.situation_in_words(variant) or "The plain one"
        return _retirement(event.data["task"], variant is not None, which)
    if old_rulings.OLD_RETIREMENT.matches(event):
        return _retirement(event.data["task"], "situation" in event.data)
    if rulings.BAR.matches(event):
        return _barring(event.data["reason"], event.data.get("task"), event.data.get("attribute"))
    if old_rulings.OLD_BAR.matches(event):
        return _barring(event.data["reason"], event.data.get("task"))
    if rulings.UNBAR.matches(event):
        attribute = event.data.get("attribute")
        title = f"{attribute.title()} may be used again" if attribute else "A challenge again"
        return Description(f"{title}: {event.data['task']}")
    return None


def _other(event: AnyEvent) -> Description:
    if ADJUST.matches(event):
        return _adjustment(event.data)
    if obstacles.MOVE_ON.matches(event):
        return Description("Left every obstacle behind")
    change = obstacles.CHANGE_OBSTACLE.data_of(event)
    characters = (change["character"],) if "character" in change else ()
    return Description(
        f"{_CHANGES[change['change']]}: {change['obstacle']}", change.get("task", ""), characters
    )


def _adjustment(change: Adjustment) -> Description:
    amounts = {"Anima": change.get("anima"), "cr": change.get("cr")}
    title = listed(f"{signed(amount)} {name}" for name, amount in amounts.items() if amount)
    return Description(title, "", (change["character"],))


def _ruling(heading: str, task: str, variant: rulings.Variant, was: str | None = None) -> Description:
    detail = rulings.variant_in_words(variant)
    return Description(f"{heading}: {task}", f"{detail} · it was “{was}”" if was else detail)


def _retirement(task: str, is_variant: bool, detail: str = "") -> Description:
    return Description(f"Retired {'a variant of the ruling' if is_variant else 'the ruling'}: {task}", detail)


def _barring(reason: Bar, task: str | None, attribute: Attribute | None = None) -> Description:
    name = f"Unsuited to {attribute.title()}" if attribute else BARS[reason].name
    return Description(": ".join(filter(None, ["Not a challenge", task])), f"{name}. {BARS[reason].advice}")
