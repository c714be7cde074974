"""Correcting who made a roll, and on what terms, with the dice kept."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.event_types import EventType
from chancery.campaign.events import Entry
from chancery.campaign.last_odyssey import corrections
from chancery.campaign.last_odyssey.investigations import (
    INVESTIGATION,
    QUESTIONS,
    InvestigationRoll,
    dice_earned,
)
from chancery.campaign.last_odyssey.rolls import ROLL, Roll
from chancery.campaign.party import name_of
from chancery.campaign.schema import Record
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey import STARTING, Attribute, Challenge
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.history import revise
from chancery.screens.history.log import entry_of
from chancery.screens.last_odyssey import controls
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import options, sets, toggles
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div


def amendments(app: App, entry: Entry) -> Node:
    is_roll = ROLL.matches(entry.event) or INVESTIGATION.matches(entry.event)
    return is_roll and button("Correct", on(_open, entry.event.id), picture="edit")


@action
def _open(app: App, event_id: str) -> None:
    event = entry_of(app, event_id).event
    if ROLL.matches(event):
        character, score, attribute, modifier, aided, circumstances = corrections.terms_of(event.data)
        app.open(
            RollCorrection(event_id, character, str(score), attribute, modifier, aided, list(circumstances))
        )
        return
    first = INVESTIGATION.data_of(event)
    scores = {member.get("character", ""): member["score"] for member in first["investigators"]}
    guest_score = str(scores.get("", STARTING[first["attribute"]]))
    app.open(InvestigationCorrection(event_id, first["attribute"], list(scores), guest_score))


def _choices(app: App, current: str) -> list[tuple[str, str]]:
    """Whoever rolled stays a choice, even after retiring."""
    return list((dict(controls.rollers(app.state)) | {current: name_of(app.state, current)}).items())


def _save(app: App, event_id: str, event_type: EventType[Record], corrected: Record) -> None:
    if corrected == entry_of(app, event_id).event.data:
        app.close()
    else:
        revise.correct(app, event_id, event_type, corrected)


@dataclass
class RollCorrection(Dialog):
    event_id: str
    character: str
    score: str
    attribute: Attribute
    modifier: int | None
    aided: int | None
    circumstances: list[str]

    def draw(self, app: App) -> Node:
        first = self._first(app)
        names = first.get("circumstances", [])
        body = [
            options("Who rolled", self.field(lambda form: form.character), _choices(app, self.character)),
            controls.attribute_field(self.field(lambda form: form.attribute)),
            not self.character and controls.guest_score_field(self.field(lambda form: form.score)),
            bool(names)
            and toggles(
                "Circumstances", self.field(lambda form: form.circumstances), zip(names, names, strict=True)
            ),
            controls.modifier_field(
                "Without aid" if "helpers" in first else "Modifier", self.field(lambda form: form.modifier)
            ),
            "helpers" in first and self._aid(),
            aside(self._preview(app)),
        ]
        return dialog_frame(
            app, "Correct the roll", body, button("Save the correction", on(self.save), "primary", once=True)
        )

    def _aid(self) -> Node:
        aided = self.field(lambda form: form.aided)
        return [
            controls.modifier_field("With aid", aided, below=self.modifier or 0),
            div(".row")[button("No aid", sets(aided, None), pressed=self.aided is None)],
        ]

    def _preview(self, app: App) -> str:
        try:
            roll = self._corrected(app)
        except ChanceryError as fault:
            return str(fault)
        working = Challenge(roll["score"], roll["modifier"]).explain(roll["face"], roll["attribute"].title())
        return f"The {roll['face']} stays. {working}: a {roll['outcome']}."

    def _first(self, app: App) -> Roll:
        return ROLL.data_of(entry_of(app, self.event_id).event)

    def _corrected(self, app: App) -> Roll:
        first = self._first(app)
        terms = corrections.Terms(
            character=self.character,
            score=first["score"] if self.character else controls.guest_score(self.score),
            attribute=self.attribute,
            modifier=self.modifier or 0,
            aided=self.aided,
            circumstances=tuple(
                name for name in first.get("circumstances", ()) if name in self.circumstances
            ),
        )
        return corrections.corrected_roll(app.state, first, terms)

    @action
    def save(self, app: App) -> None:
        _save(app, self.event_id, ROLL, self._corrected(app))


@dataclass
class InvestigationCorrection(Dialog):
    event_id: str
    attribute: Attribute
    # Who threw each die.
    characters: list[str]
    score: str

    def draw(self, app: App) -> Node:
        faces = [member["face"] for member in self._first(app)["investigators"]]
        body = [
            controls.investigation_field(self.field(lambda form: form.attribute)),
            [self._thrower(app, place, face) for place, face in enumerate(faces)],
            "" in self.characters and controls.guest_score_field(self.field(lambda form: form.score)),
            aside(self._preview(app)),
        ]
        save = button("Save the correction", on(self.save), "primary", once=True)
        return dialog_frame(app, "Correct the investigation", body, save)

    def _thrower(self, app: App, place: int, face: int) -> Node:
        field = self.field(lambda form: form.characters[place])
        return options(f"Who rolled the {face}", field, _choices(app, field.value))

    def _preview(self, app: App) -> str:
        try:
            earned = dice_earned(self._corrected(app))
        except ChanceryError as fault:
            return str(fault)
        words = f"The dice stay, and earn {earned}d6 questions."
        has_questions = bool(QUESTIONS.among(entry_of(app, self.event_id).follow_ups))
        if has_questions and earned != dice_earned(self._first(app)):
            return f"{words} The questions will have to be rolled again."
        return words

    def _first(self, app: App) -> InvestigationRoll:
        return INVESTIGATION.data_of(entry_of(app, self.event_id).event)

    def _corrected(self, app: App) -> InvestigationRoll:
        score = controls.guest_score(self.score) if "" in self.characters else 0
        return corrections.corrected_investigation(
            app.state, self._first(app), self.attribute, self.characters, score
        )

    @action
    def save(self, app: App) -> None:
        _save(app, self.event_id, INVESTIGATION, self._corrected(app))
