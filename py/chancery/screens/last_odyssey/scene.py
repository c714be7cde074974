"""The dialog for a Scene, and the GM's tools for the whole party."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.last_odyssey.characters import sheet_of
from chancery.campaign.last_odyssey.scenes import SCENE, played_scene
from chancery.campaign.party import name_of, party
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey import LEAD_ANIMA, SIDES, Scene
from chancery.screens.core.actions import action, by_name, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.typed_dice import Hand
from chancery.screens.roller.throws import announce, record_throw
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import options, text_field, toggles
from chancery.screens.widgets.keypad import real_dice, require_no_faces, throw
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div

_HANDS = (Hand("The GM’s d10", 1, SIDES),)


def party_tools(app: App) -> Node:
    return div(".row.even")[
        button("Scene", on(begin), picture="fortune", note="Earn Anima"),
        button("Injury", by_name("last_odyssey.injury:begin"), picture="warning", note="Roll its d12"),
    ]


@action
def begin(app: App) -> None:
    """Everyone takes part, and earns 1, until the GM says otherwise."""
    members = [member["character"] for member in party(app.state)]
    if not members:
        raise ChanceryError("Add a character first.")
    app.open(SceneDialog(app.character or members[0], members))


@dataclass
class SceneDialog(Dialog):
    lead: str
    # Those who take part. The lead always does.
    characters: list[str]
    risk: int = LEAD_ANIMA[0]
    stake: str = ""

    def draw(self, app: App) -> Node:
        members = [(member["character"], member["name"]) for member in party(app.state)]
        others = [member for member in members if member[0] != self.lead]
        risks = [(risk, f"{risk} Anima") for risk in LEAD_ANIMA]
        body = [
            options("The lead", self.field(lambda form: form.lead), members),
            options("Their risk is worth", self.field(lambda form: form.risk), risks),
            bool(others)
            and toggles("In support, for 1 each", self.field(lambda form: form.characters), others),
            text_field("What is at risk?", self.field(lambda form: form.stake), hint="Optional"),
            aside(self._preview(app)),
        ]
        buttons = [
            button("No d10", on(self.give), "quiet", name="Give Anima with no d10", once=True),
            real_dice(on(self.roll), _HANDS),
            button("Give Anima and roll", on(self.roll), "primary", once=True),
        ]
        return dialog_frame(app, "Scene", body, buttons)

    def _scene(self) -> Scene:
        return Scene(self.lead, self.risk, tuple(other for other in self.characters if other != self.lead))

    def _preview(self, app: App) -> str:
        scene = self._scene()
        before = {character: sheet_of(app.state, character)["anima"] for character in scene.gains}
        changes = (
            f"{name_of(app.state, character)} {before[character]} to {anima}"
            for character, anima in scene.anima_after(before).items()
        )
        return f"Anima: {', '.join(changes)}. On a d10 of 1 to 5, what was risked changes for good."

    @action
    def roll(self, app: App) -> None:
        [[face]] = throw(app, _HANDS)
        record_throw(app, SCENE, played_scene(self._scene(), self.stake, face))
        app.close()

    @action
    def give(self, app: App) -> None:
        require_no_faces(app)
        app.thrown = app.record(SCENE, played_scene(self._scene(), self.stake)).id
        announce(app, app.thrown)
        app.close()
