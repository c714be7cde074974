"""The party dialog's controls for what lasts on a character: Anima, cr, circumstances and consequences."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.last_odyssey.characters import (
    ADJUST,
    CR,
    Adjustment,
    Sheet,
    debt_of,
    payment,
    sheet_of,
)
from chancery.campaign.last_odyssey.failures import RECOVERY, Recovery, burdens_of
from chancery.rules.last_odyssey import ANIMA
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.links import whole_number
from chancery.screens.core.wording import counted
from chancery.screens.last_odyssey import circumstances
from chancery.screens.roller import check
from chancery.screens.widgets.dialogs import dialog_frame, opens
from chancery.screens.widgets.fields import stepper, text_field
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import li, span, ul


def draw(app: App, character: str) -> Node:
    sheet = sheet_of(app.state, character)
    anima, money, suffered = (
        sheet["anima"],
        _money(sheet, debt_of(app.state, sheet)),
        len(sheet["consequences"]),
    )
    less, more = on(_adjust_anima, character, -1), on(_adjust_anima, character, 1)
    return [
        [
            check.in_force(name, on(circumstances.take_off, character, name))
            for name in sheet["circumstances"]
        ],
        bool(suffered)
        and button(
            counted(suffered, "consequence"), opens(ConsequencesDialog(character)), "quiet", picture="warning"
        ),
        button(money, opens(MoneyDialog(character)), name=f"{money}: adjust"),
        stepper("Anima", str(anima), less, more, anima == ANIMA[0], anima == ANIMA[-1]),
    ]


def _money(sheet: Sheet, debt: int) -> str:
    return f"0 cr, owes {debt:,}" if debt else f"{sheet['cr']:,} cr"


@action
def _adjust_anima(app: App, character: str, change: int) -> None:
    app.record(ADJUST, Adjustment(character=character, anima=change))


@dataclass
class MoneyDialog(Dialog):
    character: str
    amount: str = ""

    def draw(self, app: App) -> Node:
        sheet = sheet_of(app.state, self.character)
        debt = debt_of(app.state, sheet)
        body = [
            text_field("Amount", self.field(lambda form: form.amount), mode="numeric"),
            bool(debt) and aside("The log has them spend more than they had. Their next gain makes it up."),
        ]
        buttons = [
            button("Spend or lose", on(self.pay, -1), once=True),
            button("Gain", on(self.pay, 1), "primary", once=True),
        ]
        return dialog_frame(app, f"{sheet['name']} has {_money(sheet, debt)}", body, buttons)

    @action
    def pay(self, app: App, sign: int) -> None:
        amount = whole_number(self.amount, "The amount", CR[1:])
        app.record(ADJUST, payment(app.state, self.character, sign * amount))
        app.close()


@dataclass
class ConsequencesDialog(Dialog):
    character: str

    def draw(self, app: App) -> Node:
        sheet = sheet_of(app.state, self.character)
        rows = [
            li[
                span[burden["text"]],
                button(
                    "Put behind them", on(self.recover, burden["text"], burden["cause"]), "quiet", once=True
                ),
            ]
            for burden in reversed(burdens_of(app.state, sheet))
        ]
        body = [ul(".rows")[rows], aside("The log keeps every one.")]
        return dialog_frame(app, f"What befell {sheet['name']}", body)

    @action
    def recover(self, app: App, text: str, cause: str) -> None:
        app.record(RECOVERY, Recovery(character=self.character, text=text), cause)
