"""A character's button and form: nine stats, expertise, and what lasts from check to check."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import cast

from htpy import Node

from chancery.campaign.events import token
from chancery.campaign.state import State
from chancery.campaign.warps.characters import (
    FIELDS,
    SCORES,
    SHEETS,
    SIX_ONLY,
    Edit,
    Sheet,
    Stats,
    read_bonuses,
    read_subjects,
    score_of,
    stats_from,
)
from chancery.rules.warps import Stat
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App
from chancery.screens.core.forms import Field
from chancery.screens.core.links import whole_number
from chancery.screens.roller.character_dialog import CharacterDialog
from chancery.screens.warps import picks
from chancery.screens.widgets.fields import number_field, text_field
from chancery.screens.widgets.parts import aside, button, labelled
from chancery.screens.widgets.tags import div

# Starting points for a new character, of Chancery's own invention: their best stats, then their worst.
_KINDS = {
    "Fighter": ((Stat.STRENGTH, Stat.FORTITUDE), (Stat.CHARISMA, Stat.INTELLECT)),
    "Scout": ((Stat.AGILITY, Stat.SENSE), (Stat.STRENGTH, Stat.CHARISMA)),
    "Scholar": ((Stat.INTELLECT, Stat.SPIRIT), (Stat.STRENGTH, Stat.ENDURANCE)),
    "Charmer": ((Stat.CHARISMA, Stat.DEXTERITY), (Stat.FORTITUDE, Stat.ENDURANCE)),
}
_SAMPLE_PARTY = {"Marra": "Fighter", "Dov": "Scout", "Quill": "Scholar", "Sabine": "Charmer"}


def six_only_words(times: int) -> str:
    return "6 Only" if times < 2 else f"6 Only ×{times}"


def blurb(state: State, character: str) -> str:
    """Their two best stats. It can break only between them, so a narrow button shows the first whole."""
    sheet = SHEETS.of(state)[character]
    best = sorted(FIELDS, key=lambda stat: -score_of(sheet, stat))[:2]
    return " ·\xa0".join(f"{stat}\xa0{score_of(sheet, stat)}" for stat in best)


def conditions(state: State, character: str) -> tuple[str, ...]:
    times = SHEETS.of(state)[character].get("six_only")
    return (six_only_words(times),) if times else ()


def tools(app: App, character: str) -> Node:
    sheet = SHEETS.of(app.state)[character]
    return [aside(" · ".join([*sheet.get("bonuses", ()), *sheet["expertise"]])), six_only_switch(sheet)]


def six_only_switch(sheet: Sheet) -> Node:
    """For the 6 Only that lasts on a character."""
    times = sheet.get("six_only", 0)
    switch = on(picks.lasting_six_only, sheet["character"], 0 if times else 1)
    return button(f"{six_only_words(times)} on {sheet['name']}", switch, pressed=bool(times), once=True)


def _stats_of(kind: str) -> Stats:
    best, worst = _KINDS[kind]
    return stats_from(dict.fromkeys(Stat, 2) | dict.fromkeys(best, 3) | dict.fromkeys(worst, 1))


def sample_party() -> list[Edit]:
    return [
        cast(Edit, {"character": token(6), "name": name, **_stats_of(kind)})
        for name, kind in _SAMPLE_PARTY.items()
    ]


def stat_texts(stats: Mapping[str, object] | None) -> dict[str, str]:
    """The nine stats as a form holds them."""
    return {name: str(score_of(stats or {}, stat)) for stat, name in FIELDS.items()}


def stat_fields(bind: Callable[[str], Field[str]]) -> Node:
    steppers = [number_field(stat.full_name, bind(name), SCORES) for stat, name in FIELDS.items()]
    return div(".steppers.nine")[steppers]


def read_stats(texts: Mapping[str, str]) -> Stats:
    return stats_from(
        {stat: whole_number(texts[name], stat.full_name, SCORES) for stat, name in FIELDS.items()}
    )


@dataclass
class SheetDialog(CharacterDialog):
    stats: dict[str, str] = field(default_factory=dict)
    expertise: str = ""
    bonuses: str = ""
    six_only: str = "0"

    def game_fields(self) -> Node:
        expertise, bonuses = self.field(lambda form: form.expertise), self.field(lambda form: form.bonuses)
        kinds = [
            button(kind, on(self.start_as, kind), pressed=self.stats == stat_texts(_stats_of(kind)))
            for kind in _KINDS
        ]
        return [
            not self.character and labelled("Start from", "chips", kinds),
            stat_fields(lambda name: self.field(lambda form: form.stats[name])),
            aside("People start with 1 to 3 in a stat. Veterans and monsters reach 5 or 6."),
            text_field("Expertise", expertise, hint="Subjects, with commas between: magic, Dwarvish"),
            div(".band")[
                text_field("Standing bonuses", bonuses, hint="+1D hunting, +1S Sneak"),
                number_field("6 Only", self.field(lambda form: form.six_only), SIX_ONLY),
            ],
        ]

    @action
    def start_as(self, app: App, kind: str) -> None:
        self.stats = stat_texts(_stats_of(kind))

    def read(self, character: str, name: str) -> Edit:
        edit = Edit(
            character=character,
            name=name,
            expertise=read_subjects(re.split("[,;]", self.expertise)),
            bonuses=read_bonuses(re.split("[,;]", self.bonuses)),
            six_only=whole_number(self.six_only, "6 Only", SIX_ONLY),
        )
        return cast(Edit, {**edit, **read_stats(self.stats)})


def dialog_for(state: State, character: str) -> SheetDialog:
    sheet = SHEETS.get(state, character)
    dialog = SheetDialog(character, stats=stat_texts(sheet))
    if sheet:
        dialog.name, dialog.six_only = sheet["name"], str(sheet.get("six_only", 0))
        dialog.expertise, dialog.bonuses = ", ".join(sheet["expertise"]), ", ".join(sheet.get("bonuses", ()))
    return dialog.opened()
