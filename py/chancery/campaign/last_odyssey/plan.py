"""The half-built challenge, and what it comes to once rulings, obstacles and the character are known."""

from typing import Annotated, Literal, NamedTuple

from chancery.campaign.last_odyssey import obstacles, rulings
from chancery.campaign.last_odyssey.characters import SHEETS, Modifier
from chancery.campaign.last_odyssey.rolls import Roll, result_of
from chancery.campaign.state import State
from chancery.campaign.text import LINE_LENGTH, Name, clean, key_of
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey import SCORES, STARTING, Attribute, Challenge

Typed = Annotated[str, range(LINE_LENGTH + 1)]


class Draft(NamedTuple):
    goal: Typed = ""
    task: Typed = ""
    obstacle: Typed = ""
    attribute: Attribute = "body"
    modifier: Modifier = 0
    # Who set those two. Until someone has, a ruling on this very task does. "new" replaces the ruling.
    source: Literal["ruling", "gm", "link", "new"] = "ruling"
    # A guest's score; 0 while the roller has to ask for it.
    score: Annotated[int, range(SCORES.stop)] = STARTING["body"]
    # Which obstacle of that name; 0 is the latest open one.
    number: int = 0
    each: bool | None = None
    circumstances: tuple[Name, ...] = ()
    # Circumstances that stay on the character but have no bearing here.
    ignored: tuple[Name, ...] = ()
    helpers: tuple[Name, ...] = ()
    aided: Modifier | None = None


class Plan:
    def __init__(self, state: State, draft: Draft, character: str, is_gm: bool = True) -> None:
        self.draft, self.state, self.character = draft, state, character
        self.sheet = SHEETS.get(self.state, self.character)
        self.task = clean(draft.task, "The task")
        self.named = clean(draft.obstacle, "The obstacle")

        carried = (
            [one for one in self.sheet["circumstances"] if one not in draft.ignored] if self.sheet else []
        )
        self.circumstances = tuple({key_of(one): one for one in (*carried, *draft.circumstances)}.values())
        self.ruling = rulings.known_ruling(state, self.task, is_gm)
        self.standing = rulings.call_for(self.ruling, rulings.situation(self.circumstances))
        self.offered = self.standing or rulings.call_for(self.ruling, "")
        self.attribute, self.unaided = draft.attribute, draft.modifier
        if self.offered and draft.source == "ruling":
            self.attribute, self.unaided = self.offered["attribute"], self.offered["modifier"]
        self.is_aided = bool(draft.helpers) and draft.aided is not None and draft.aided < self.unaided
        self.modifier = draft.aided if self.is_aided and draft.aided is not None else self.unaided
        self.score = self.sheet[self.attribute] if self.sheet else draft.score

        self.place = self.named or self.task
        self.obstacle = self._open_obstacle()
        self.each = (
            self.obstacle["each"] if self.obstacle else not self.named if draft.each is None else draft.each
        )
        self.closed = self.obstacle and obstacles.closed_by(self.obstacle, self.task, self.character)

    @property
    def departs(self) -> bool:
        standing = self.standing
        return standing is not None and (standing["attribute"], standing["modifier"]) != (
            self.attribute,
            self.unaided,
        )

    @property
    def is_undecided(self) -> bool:
        return self.departs and self.draft.source == "gm"

    @property
    def challenge(self) -> Challenge:
        if not self.score:
            raise ChanceryError(f"Pick the guest’s {self.attribute.title()} score first.")
        return Challenge(self.score, self.modifier)

    def insist_on_consistency(self) -> None:
        if self.is_undecided:
            raise ChanceryError(
                "That departs from the ruling. Name a circumstance, or make it the new ruling."
            )

    def roll(self, face: int) -> Roll:
        self.insist_on_consistency()
        roll: Roll = {
            "attribute": self.attribute,
            "score": self.score,
            "modifier": self.modifier,
            "face": face,
            "outcome": result_of(self.challenge.outcome(face)),
        }
        if self.character:
            roll["character"] = self.character
        if goal := clean(self.draft.goal, "The goal"):
            roll["goal"] = goal
        if self.task:
            roll["task"] = self.task
        if self.named:
            roll["obstacle"] = self.named
        if self.place:
            roll["number"] = (
                self.obstacle["number"] if self.obstacle else obstacles.next_number(self.state, self.place)
            )
            roll["each"] = self.each
        if self.circumstances:
            roll["circumstances"] = list(self.circumstances)
        if self.is_aided:
            roll["helpers"], roll["unaided"] = list(self.draft.helpers), self.unaided
        if self.departs and self.draft.source == "new":
            roll["overrules"] = True
        return roll

    def _open_obstacle(self) -> obstacles.Obstacle | None:
        for obstacle in reversed(obstacles.of_name(self.state, self.place) if self.place else []):
            if self.draft.number in (0, obstacle["number"]) and not obstacles.is_overcome(
                self.state, obstacle
            ):
                return obstacle
        return None
