"""The GM's price for a failure, and whether it stands once Anima has turned the roll."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.event_types import UNDO, Nothing
from chancery.campaign.last_odyssey.characters import CR, SHEETS
from chancery.campaign.last_odyssey.failures import CONSEQUENCE, consequence_for, loss_in_words
from chancery.campaign.last_odyssey.rolls import ROLL
from chancery.rules.last_odyssey import CONSEQUENCES
from chancery.rules.last_odyssey.tables import Loss
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.links import whole_number
from chancery.screens.history.log import entry_of
from chancery.screens.last_odyssey import injury
from chancery.screens.widgets.dialogs import close, dialog_frame
from chancery.screens.widgets.fields import options, text_field
from chancery.screens.widgets.keypad import require_no_faces
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import li, p, span, ul


@dataclass
class ConsequenceDialog(Dialog):
    event_id: str
    loss: Loss = "injury"
    cr: str = ""
    note: str = ""

    def draw(self, app: App) -> Node:
        roll, save = ROLL.data_of(entry_of(app, self.event_id).event), on(self.save)
        sheet = SHEETS.get(app.state, roll.get("character", ""))
        body = [options("The failure brings", self.field(lambda form: form.loss), CONSEQUENCES.items())]
        if self.loss == "cr" and sheet and not sheet["cr"]:
            body.append(aside(f"{sheet['name']} has no cr to lose."))
        elif self.loss == "cr":
            body.append(
                text_field("How many cr?", self.field(lambda form: form.cr), mode="numeric", enter=save)
            )
            body.append(
                sheet and aside(f"{sheet['name']} has {sheet['cr']:,} cr, and cannot lose more than that.")
            )
        body.append(text_field("Note", self.field(lambda form: form.note), hint="Optional", enter=save))
        if self.loss == "injury":
            buttons = [
                button("Record it", save, "quiet", note="with no d12", once=True),
                injury.roll_buttons(on(self.roll)),
            ]
        else:
            buttons = [button("Record it", save, "primary", once=True)]
        return dialog_frame(app, "Consequence", body, buttons)

    @action
    def roll(self, app: App) -> None:
        injury.roll(
            app, consequence_for(app.state, entry_of(app, self.event_id), self.loss, self.note), self.event_id
        )

    @action
    def save(self, app: App) -> None:
        require_no_faces(app)
        entry = entry_of(app, self.event_id)
        # Having nothing to lose is the first thing to say, before any word on the amount.
        price = consequence_for(app.state, entry, self.loss, self.note)
        if self.loss == "cr":
            price = consequence_for(
                app.state, entry, "cr", self.note, whole_number(self.cr, "The cr lost", CR[1:])
            )
        app.record(CONSEQUENCE, price, self.event_id)
        app.close()


@dataclass
class ReviewDialog(Dialog):
    """Asks whether the consequences of a roll stand, now that it is a success."""

    event_id: str

    def draw(self, app: App) -> Node:
        rows = [
            li[
                span[loss_in_words(event.data)],
                button("Take it back", on(self.take_back, event.id), once=True),
            ]
            for event in CONSEQUENCE.among(entry_of(app, self.event_id).follow_ups)
        ]
        body = [p["Anima has made this roll a success, and its failure had a price."], ul(".rows")[rows]]
        return dialog_frame(
            app, "Does the consequence stand?", body, button("It stands", on(close), "primary")
        )

    @action
    def take_back(self, app: App, consequence: str) -> None:
        app.record(UNDO, Nothing(), consequence)
        if not CONSEQUENCE.among(entry_of(app, self.event_id).follow_ups):
            app.close()
