"""The dialog that corrects a roll, with a preview of what saving gives."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.events import Entry
from chancery.campaign.party import GUEST, name_of, party
from chancery.campaign.warps import correction as amend
from chancery.campaign.warps.correction import Amendment
from chancery.campaign.warps.resolution import resolve
from chancery.campaign.warps.rolls import ROLL, Roll
from chancery.campaign.warps.sides import BONUSES, DICE, SUCCESSES
from chancery.campaign.warps.terms import NEEDS, challenge_of
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.links import whole_number
from chancery.screens.core.typed_dice import Hand
from chancery.screens.core.wording import counted, listed
from chancery.screens.history import revise
from chancery.screens.history.log import entry_of
from chancery.screens.warps.controls import check_field
from chancery.screens.warps.describe import describe, successes
from chancery.screens.warps.roller import hands_of
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import number_field, options, sets, text_field
from chancery.screens.widgets.keypad import real_dice, throw
from chancery.screens.widgets.parts import aside, button, labelled
from chancery.screens.widgets.tags import div


@action
def begin(app: App, event_id: str) -> None:
    entered = amend.as_entered(ROLL.data_of(entry_of(app, event_id).event))
    app.open(
        CorrectionDialog(
            event_id,
            character=entered.character,
            stats=entered.stats,
            dice=str(entered.dice),
            bonus_dice=str(entered.bonus_dice),
            bonus_successes=str(entered.bonus_successes),
            six_only=str(entered.six_only),
            need=str(entered.need),
            opposing_dice=str(entered.opposing_dice),
            feet=entered.feet,
            up=entered.up,
            waived=entered.waived,
        )
    )


@dataclass
class CorrectionDialog(Dialog):
    """An `Amendment` as it is being typed."""

    event_id: str
    character: str
    stats: str
    dice: str
    bonus_dice: str
    bonus_successes: str
    six_only: str
    need: str
    opposing_dice: str
    feet: str
    up: bool
    waived: bool

    def read(self, first: Roll) -> Amendment:
        return Amendment(
            self.character,
            self.stats,
            whole_number(self.dice, "Dice", DICE),
            whole_number(self.bonus_dice, "Bonus dice", BONUSES),
            whole_number(self.bonus_successes, "Bonus successes", BONUSES),
            whole_number(self.six_only, "6 Only", SUCCESSES),
            whole_number(self.need, "Needed", NEEDS) if amend.has_need(first) else 0,
            whole_number(self.opposing_dice, "Opposing dice", DICE),
            self.feet,
            self.up,
            self.waived,
        )

    def draw(self, app: App) -> Node:
        entry = entry_of(app, self.event_id)
        first = ROLL.data_of(entry.event)
        hands: list[Hand] = []
        try:
            hands = hands_of(amend.lacking(app.state, entry, self.read(first)))
            more = counted(sum(hand.dice for hand in hands), "more die", "more dice")
            preview = f"The dice stay, and saving throws {more}." if hands else self._preview(app, entry)
        except ChanceryError as fault:
            preview = str(fault)
        waived = self.field(lambda form: form.waived)
        body = [
            "joint" not in first and app.viewer.may("play-anyone") and self._people(app),
            self.character and check_field("Check", self.field(lambda form: form.stats)),
            div(".steppers")[self._numbers(first)],
            amend.has_feet(first) and self._distance(),
            "expertise" in first
            and app.viewer.may("rule")
            and div(".row")[
                button("Waive the expertise", sets(waived, not self.waived), pressed=self.waived)
            ],
            aside(preview),
        ]
        save = on(self.save)
        buttons = [
            bool(hands) and real_dice(save, hands),
            button("Save the correction", save, "primary", once=True),
        ]
        return dialog_frame(app, "Correct the roll", body, buttons)

    def _people(self, app: App) -> Node:
        people = [*((member["character"], member["name"]) for member in party(app.state)), ("", GUEST)]
        chips = [button(name, on(self.give_to, who), pressed=who == self.character) for who, name in people]
        return labelled("Who rolled", "chips", chips)

    def _numbers(self, first: Roll) -> Node:
        has_six_only = "six_only" in first or not challenge_of(first).is_resist
        has_need = amend.has_need(first) and not amend.feet_set_need(first, self.feet, self.up)
        return [
            amend.takes_dice(first, self.character, self.stats)
            and number_field("Dice", self.field(lambda form: form.dice), DICE),
            number_field("Bonus dice", self.field(lambda form: form.bonus_dice), BONUSES),
            number_field("Bonus successes", self.field(lambda form: form.bonus_successes), BONUSES),
            has_six_only and number_field("6 Only", self.field(lambda form: form.six_only), SUCCESSES),
            has_need and number_field("Needed", self.field(lambda form: form.need), NEEDS),
            amend.has_opposing_dice(first)
            and number_field("Opposing dice", self.field(lambda form: form.opposing_dice), DICE),
        ]

    def _distance(self) -> Node:
        return div(".band")[
            text_field("Feet", self.field(lambda form: form.feet), mode="decimal"),
            options("Direction", self.field(lambda form: form.up), [(False, "Forward"), (True, "Up")]),
        ]

    def _preview(self, app: App, entry: Entry) -> str:
        first = ROLL.data_of(entry.event)
        roll = amend.corrected(app.state, entry, self.read(first))
        after = amend.as_corrected(entry, roll)
        told = describe(app.state, after)
        result, step = f"{told.verdict}. {told.detail}", resolve(app.state, after).step
        if step and self.character != first.get("character", ""):
            # Its round, and so its total, depends on what else that character has rolled.
            result = f"{successes(step.gain)} for {name_of(app.state, self.character)}"
        words = f"With {' '.join(map(str, told.faces)) or 'no dice'}: {result}."
        dropped = [
            describe(app.state, Entry(event)) for event in entry.follow_ups if event not in after.follow_ups
        ]
        if dropped:
            return f"{words} This no longer counts: {listed(follow_up.title for follow_up in dropped)}."
        return words

    @action
    def give_to(self, app: App, character: str) -> None:
        first = ROLL.data_of(entry_of(app, self.event_id).event)
        self.character, self.six_only = character, str(amend.six_only_for(app.state, first, character))

    @action
    def save(self, app: App) -> None:
        entry = entry_of(app, self.event_id)
        first = ROLL.data_of(entry.event)
        amendment = self.read(first)
        thrown = throw(app, hands_of(amend.lacking(app.state, entry, amendment)))
        roll = amend.corrected(app.state, entry, amendment, thrown)
        if roll == first:
            app.close()
        else:
            # The preview names the follow-ups that will no longer count.
            revise.correct(app, self.event_id, ROLL, roll, [event.id for event in entry.follow_ups])
