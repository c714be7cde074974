"""What may follow a failed roll: Anima, a consequence, and putting the consequence behind."""

from typing import Annotated, NotRequired, TypedDict

from chancery.campaign.event_types import EventType
from chancery.campaign.events import Entry, Event, Token
from chancery.campaign.last_odyssey import obstacles
from chancery.campaign.last_odyssey.characters import (
    CR,
    MOST_CONSEQUENCES,
    SHEETS,
    Sheet,
    change_cr,
    sheet_of,
)
from chancery.campaign.last_odyssey.rolls import ROLL, Roll, attempt_of, obstacle_of, place_of
from chancery.campaign.schema import without_empty
from chancery.campaign.state import State, Table
from chancery.campaign.text import Line, clean
from chancery.rules.dice import Outcome
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey import CONSEQUENCES, INJURY_SIDES, injury_for, spend_anima
from chancery.rules.last_odyssey.tables import Loss

Wording = Annotated[str, range(300)]


class Fortune(TypedDict):
    """Anima spent on the roll that the event is about.

    It repeats who pays and where, for a device that holds the obstacle but not the old roll.
    """

    character: NotRequired[Token]
    place: NotRequired[obstacles.Place]
    legacy: NotRequired[bool]


class Consequence(TypedDict):
    """The price of the failure that the event is about, or an injury that came some other way."""

    loss: Loss
    character: NotRequired[Token]
    note: NotRequired[Line]
    cr: NotRequired[Annotated[int, CR]]
    # An injury's d12.
    face: NotRequired[Annotated[int, range(1, INJURY_SIDES + 1)]]
    typed: NotRequired[bool]
    legacy: NotRequired[bool]


class Recovery(TypedDict):
    """A character puts one consequence behind them: the one that the event is about, if that is known."""

    character: Token
    text: Wording


class Burden(TypedDict):
    """A consequence on a character's sheet, and the id of the event that put it there, or ""."""

    text: Wording
    cause: Annotated[str, range(40)]


# For each character, which event caused each consequence. Two injuries may read the same.
CAUSES: Table[list[Burden]] = Table("causes", list[Burden])
# Who an event fell on, where a correction of the roll has made that someone else than it names.
MOVED_TO: Table[str] = Table("moved to", Annotated[str, range(21)])


def bearer_of(state: State, event: Event[Fortune] | Event[Consequence] | Event[Recovery]) -> str:
    """The character who pays, suffers or recovers, or "" for a guest."""
    moved_to = MOVED_TO.get(state, event.id)
    return event.data.get("character", "") if moved_to is None else moved_to


def burdens_of(state: State, sheet: Sheet) -> list[Burden]:
    """The sheet's consequences, oldest first. One that came with a shared character has no cause."""
    caused, burdens = list(CAUSES.get(state, sheet["character"]) or ()), list[Burden]()
    if [burden["text"] for burden in caused] == sheet["consequences"]:
        return caused
    for text in sheet["consequences"]:
        burden = next((burden for burden in caused if burden["text"] == text), None)
        if burden:
            caused.remove(burden)
        burdens.append(burden or {"text": text, "cause": ""})
    return burdens


def loss_in_words(consequence: Consequence) -> str:
    loss = f"Lost {consequence['cr']} cr" if "cr" in consequence else CONSEQUENCES[consequence["loss"]]
    if "face" in consequence:
        loss += f", {injury_for(consequence['face']).effect}"
    return f"{loss}: {consequence['note']}" if consequence.get("note") else loss


def is_unturned_failure(entry: Entry) -> bool:
    """Whether the entry is a failed skill challenge that no Anima has been spent on."""
    event = entry.event
    return (
        ROLL.matches(event) and event.data["outcome"] == "failure" and not SPEND_ANIMA.among(entry.follow_ups)
    )


def fortune_for(character: str, place: obstacles.Place | None) -> Fortune:
    fortune: Fortune = {"character": character} if character else {}
    if place:
        fortune["place"] = {"obstacle": place["obstacle"], "number": place["number"]}
    return fortune


def fortune_clears_nothing(state: State, roll: Roll) -> bool:
    """Whether the roller is past the roll's obstacle already, so that Anima would change only the roll."""
    if place_of(roll) is None:
        return False
    obstacle = obstacle_of(state, roll)
    return obstacle is None or not obstacles.holds_back(state, obstacle, roll.get("character", ""))


def consequence_for(state: State, entry: Entry, loss: Loss, note: str = "", cr: int = 0) -> Consequence:
    """What the GM has a failure cost. Nobody loses more cr than they have."""
    character = _roll_in(entry).get("character", "")
    if not is_unturned_failure(entry):
        raise ChanceryError("Only a failure has consequences.")
    if cr and loss != "cr":
        raise ChanceryError("An amount of cr goes only with lost cr.")
    consequence: Consequence = {"loss": loss, "character": character} if character else {"loss": loss}
    if note := clean(note, "The note"):
        consequence["note"] = note
    if loss == "cr":
        sheet = SHEETS.get(state, character)
        if sheet and not sheet["cr"]:
            raise ChanceryError(f"{sheet['name']} has no cr to lose. Pick another consequence.")
        if cr:
            consequence["cr"] = min(cr, sheet["cr"]) if sheet else cr
    return consequence


def injury_of(character: str, note: str = "") -> Consequence:
    """An injury that no failed challenge led to."""
    return without_empty(Consequence(loss="injury", character=character, note=clean(note, "The note")))


def with_injury_die(injury: Consequence, face: int) -> Consequence:
    if injury["loss"] != "injury":
        raise ChanceryError("Only an injury has a d12.")
    injury_for(face)
    return {**injury, "face": face}


def _roll_in(entry: Entry) -> Roll:
    if not ROLL.matches(entry.event):
        raise ChanceryError("Only a skill challenge can lead to this.")
    return entry.event.data


def _note_bearer(
    state: State, event: Event[Fortune] | Event[Consequence] | Event[Recovery], character: str
) -> None:
    if character != event.data.get("character", ""):
        MOVED_TO.put(state, event.id, character)


def _fold_anima(state: State, event: Event[Fortune], about: Entry | None) -> None:
    fortune = event.data
    character, place, outcome = fortune.get("character", ""), fortune.get("place"), Outcome.FAILURE
    if about:
        roll = _roll_in(about)
        character, outcome = roll.get("character", ""), Outcome(roll["outcome"])
        obstacle = obstacle_of(state, roll)
    else:
        obstacle = place and obstacles.at_place(state, obstacles.respelled(state, place))
    turned = obstacle is not None and obstacles.turn_by_fortune(state, obstacle, event.about)
    is_repeated = bool(SPEND_ANIMA.among(about.follow_ups)) if about else not turned
    if is_repeated:
        raise ChanceryError("Anima was already spent on that roll.")
    # A second try after a reopening has taken this attempt's place. Format 1 left it at that.
    if about and obstacle and not turned and "legacy" not in fortune:
        attempt = attempt_of(event.about, _roll_in(about))
        obstacles.restore_attempt(state, obstacle, {**attempt, "result": "fortune"})
    sheet = sheet_of(state, character) if character else None
    # A guest's Anima is kept on paper.
    left = spend_anima(outcome, sheet["anima"] if sheet else 1)
    if sheet:
        SHEETS.put(state, character, {**sheet, "anima": left})
    _note_bearer(state, event, character)


def _fold_consequence(state: State, event: Event[Consequence], about: Entry | None) -> None:
    consequence = event.data
    character = (_roll_in(about) if about else consequence).get("character", "")
    if about and _roll_in(about)["outcome"] != "failure":
        raise ChanceryError("Only a failure has consequences.")
    _note_bearer(state, event, character)
    if not character:
        return
    sheet = sheet_of(state, character)
    suffered: Burden = {"text": loss_in_words(consequence), "cause": event.id}
    _put_burdens(state, sheet, [*burdens_of(state, sheet), suffered][-MOST_CONSEQUENCES:])
    if lost := consequence.get("cr"):
        # Format 1 knew no debts, and took only what there was.
        change_cr(state, character, -min(lost, sheet["cr"]) if "legacy" in consequence else -lost)


def _fold_recovery(state: State, event: Event[Recovery], about: Entry | None) -> None:
    character = event.data["character"]
    if about and CONSEQUENCE.matches(about.event):
        character = bearer_of(state, about.event)
    _note_bearer(state, event, character)
    if not character:
        return
    sheet = sheet_of(state, character)
    burdens, behind = burdens_of(state, sheet), Burden(text=event.data["text"], cause=event.about)
    # Two devices may put the same one behind.
    if behind in burdens:
        burdens.remove(behind)
        _put_burdens(state, sheet, burdens)


def _put_burdens(state: State, sheet: Sheet, burdens: list[Burden]) -> None:
    SHEETS.put(state, sheet["character"], {**sheet, "consequences": [burden["text"] for burden in burdens]})
    CAUSES.put(state, sheet["character"], burdens or None)


SPEND_ANIMA: EventType[Fortune] = EventType("anima", Fortune, _fold_anima)
CONSEQUENCE: EventType[Consequence] = EventType("consequence", Consequence, _fold_consequence)
RECOVERY = EventType("recovery", Recovery, _fold_recovery)
