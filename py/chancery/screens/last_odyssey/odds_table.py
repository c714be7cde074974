"""What each modifier means for each member of the party."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.last_odyssey.characters import sheets_of_party
from chancery.rules.last_odyssey import DIFFICULTIES, MODIFIERS, SCORES, Attribute, Challenge, signed
from chancery.rules.odds import percent
from chancery.screens.core.app import App, Page
from chancery.screens.last_odyssey.controls import attribute_field
from chancery.screens.last_odyssey.roller import plan_of
from chancery.screens.widgets.parts import cached_html
from chancery.screens.widgets.tags import div, h2, section, small, table, tbody, td, th, thead, tr

_NAMES = {step.modifier: step.name for step in DIFFICULTIES}


@dataclass
class OddsPage(Page):
    attribute: Attribute = "body"

    def arrive(self, app: App) -> None:
        self.attribute = plan_of(app).attribute

    def draw(self, app: App) -> Node:
        sheets = sheets_of_party(app.state)
        rows = [
            _row(score, ", ".join(sheet["name"] for sheet in sheets if sheet[self.attribute] == score))
            for score in SCORES
        ]
        return section(".card")[
            h2["The chance of success"],
            attribute_field(self.field(lambda form: form.attribute), "Mark the party’s"),
            div(".scrolls", tabindex=0, role="group", aria_label="Chances by score and modifier")[
                table(".odds-table")[_head(), tbody[rows]]
            ],
        ]


@cached_html
def _head() -> Node:
    modifiers = [
        th(scope="col")[signed(value), value in _NAMES and small[_NAMES[value]]] for value in MODIFIERS
    ]
    return thead[tr[th(scope="col")["Score"], modifiers]]


@cached_html
def _row(score: int, names: str) -> Node:
    cells = [_cell(Challenge(score, value).highest_success) for value in MODIFIERS]
    return tr(class_={"marked": bool(names)})[th(scope="row")[score, names and [" ", small[names]]], cells]


@cached_html
def _cell(highest: int) -> Node:
    return td(class_=f"tenths-{highest}")[percent(Challenge(highest).chance)]
