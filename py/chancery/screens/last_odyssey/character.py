"""A character's form, and the few words on their button."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations

from htpy import Node

from chancery.campaign.events import token
from chancery.campaign.last_odyssey.characters import CR, NEW_SHEET, Edit, sheet_of
from chancery.campaign.state import State
from chancery.rules.last_odyssey import ANIMA, SCORES, STARTING
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App
from chancery.screens.core.links import whole_number
from chancery.screens.roller.character_dialog import CharacterDialog
from chancery.screens.widgets.fields import number_field, text_field
from chancery.screens.widgets.parts import button, labelled
from chancery.screens.widgets.tags import div

_STARTING_SCORES = [(2, 2, 2), *permutations((3, 2, 1))]
_SAMPLE_PARTY = {"Isaure": (3, 1, 2), "Bram": (2, 3, 1), "Nyx": (1, 2, 3), "Tobin": (2, 2, 2)}


def blurb(state: State, character: str) -> str:
    return f"{sheet_of(state, character)['anima']} Anima"


def conditions(state: State, character: str) -> tuple[str, ...]:
    sheet = sheet_of(state, character)
    return (*sheet["circumstances"], *sheet["consequences"])


def sample_party() -> list[Edit]:
    return [
        Edit(character=token(6), name=name, body=body, mind=mind, spirit=spirit)
        for name, (body, mind, spirit) in _SAMPLE_PARTY.items()
    ]


@dataclass
class SheetDialog(CharacterDialog):
    body: str = ""
    mind: str = ""
    spirit: str = ""
    anima: str = ""
    cr: str = ""

    def game_fields(self) -> Node:
        starts = [
            button(
                " · ".join(scores),
                on(self.start_with, *scores),
                pressed=scores == [self.body, self.mind, self.spirit],
            )
            for scores in ([str(score) for score in start] for start in _STARTING_SCORES)
        ]
        return [
            not self.character and labelled("Body · Mind · Spirit, to start with", "chips", starts),
            div(".steppers")[
                number_field("Body", self.field(lambda form: form.body), SCORES),
                number_field("Mind", self.field(lambda form: form.mind), SCORES),
                number_field("Spirit", self.field(lambda form: form.spirit), SCORES),
            ],
            div(".steppers")[
                number_field("Anima", self.field(lambda form: form.anima), ANIMA),
                text_field("cr", self.field(lambda form: form.cr), mode="numeric"),
            ],
        ]

    @action
    def start_with(self, app: App, body: str, mind: str, spirit: str) -> None:
        self.body, self.mind, self.spirit = body, mind, spirit

    def read(self, character: str, name: str) -> Edit:
        return Edit(
            character=character,
            name=name,
            body=whole_number(self.body, "Body", SCORES),
            mind=whole_number(self.mind, "Mind", SCORES),
            spirit=whole_number(self.spirit, "Spirit", SCORES),
            anima=whole_number(self.anima, "Anima", ANIMA),
            cr=whole_number(self.cr, "cr", CR),
        )


def dialog_for(state: State, character: str) -> SheetDialog:
    member: Mapping[str, object] = sheet_of(state, character) if character else NEW_SHEET
    body, mind, spirit, anima, cr = (str(member[name]) for name in STARTING)
    return SheetDialog(character, str(member.get("name", "")), {}, body, mind, spirit, anima, cr).opened()
