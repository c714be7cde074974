"""The dialog for plain dice. Its buttons and its text field edit the same notation."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.throws import THROW
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES
from chancery.rules.plain_dice import DIE_SIZES, MAX_MODIFIER, MAX_PLAIN_DICE, PlainDice, read_dice
from chancery.screens.core.actions import Action, action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.plain_dice import spread, throwing
from chancery.screens.widgets import keypad
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.dice import blank_die
from chancery.screens.widgets.fields import sets, stepper, text_field
from chancery.screens.widgets.parts import box, button, group, labelled
from chancery.screens.widgets.tags import button_element, div, p, span

_MOST_READY = 8


@action
def begin(app: App) -> None:
    app.open(DiceDialog(GAMES[app.campaign.game].usual_dice[0].dice.notation))


@dataclass
class DiceDialog(Dialog):
    notation: str
    task: str = ""
    shows_spread: bool = False

    def refresh(self, app: App) -> None:
        """The keypad follows the dice as they are changed."""
        dice = self._read()
        if app.keypad and app.keypad.action == on(self.roll) and isinstance(dice, PlainDice):
            app.keypad.hands = throwing.hands_of(dice)

    def draw(self, app: App) -> Node:
        read, rolling = self._read(), on(self.roll)
        dice = read if isinstance(read, PlainDice) else None
        is_typing_faces = app.keypad is not None and app.keypad.is_in_dialog
        toggle = sets(self.field(lambda form: form.shows_spread), not self.shows_spread)
        body = [
            not is_typing_faces and labelled("Roll at a tap", "ready-dice", self._ready(app)),
            labelled("Or choose the dice", "die-sizes", [self._size(dice, sides) for sides in DIE_SIZES]),
            dice and self._steppers(dice),
            div(".dice-fields")[
                text_field("Notation", self.field(lambda form: form.notation), hint="2d6+3", enter=rolling),
                text_field("What for?", self.field(lambda form: form.task), hint="Optional", enter=rolling),
            ],
            div(".dice-range")[
                p(".aside", role="status")[spread.range_in_words(dice) if dice else str(read)],
                button(
                    "Spread", toggle, "quiet", picture="down", pressed=self.shows_spread, disabled=not dice
                ),
            ],
            dice and self.shows_spread and spread.draw(dice),
        ]
        buttons = [
            keypad.real_dice(rolling, throwing.hands_of(dice) if dice else (), disabled=not dice),
            button(f"Roll {dice.notation}" if dice else "Roll", rolling, "primary", key="r", once=True),
        ]
        return dialog_frame(app, "Dice", box("dice-dialog", body), buttons)

    def _read(self) -> PlainDice | ChanceryError:
        try:
            return read_dice(self.notation)
        except ChanceryError as fault:
            return fault

    def _ready(self, app: App) -> list[Node]:
        """The game's usual dice, then the latest others."""
        uses = {usual.dice.notation: usual.use for usual in GAMES[app.campaign.game].usual_dice}
        for event in THROW.among(app.campaign.newest()):
            if not event.is_secret:
                uses.setdefault(event.data["notation"], "Thrown lately")
        return [
            button(notation, on(self.roll_ready, notation), note=use, once=True)
            for notation, use in list(uses.items())[:_MOST_READY]
        ]

    def _size(self, dice: PlainDice | None, sides: int) -> Node:
        chosen = PlainDice.of(dice.groups[0].number, sides, dice.modifier) if dice else PlainDice.of(1, sides)
        is_in_use = dice is not None and sides in dice.sides
        return button_element(data_do=self._becomes(chosen), aria_pressed=str(is_in_use).lower())[
            blank_die(sides), span[f"d{sides}"]
        ]

    def _steppers(self, dice: PlainDice) -> Node:
        first, *others = dice.groups
        has_one, is_full = first.number == 1, len(dice.sides) == MAX_PLAIN_DICE

        def counted(number: int) -> Action:
            return self._becomes(dice._replace(groups=(first._replace(number=number), *others)))

        def modified(step: int) -> Action:
            modifier = min(max(dice.modifier + step, -MAX_MODIFIER), MAX_MODIFIER)
            return self._becomes(dice._replace(modifier=modifier))

        fewer = counted(first.number if has_one else first.number - 1)
        more = counted(first.number if is_full else first.number + 1)
        modifier = f"{dice.modifier:+}".replace("-", "−") if dice.modifier else "0"
        at_ends = dice.modifier == -MAX_MODIFIER, dice.modifier == MAX_MODIFIER
        steppers = [
            stepper("Dice", str(first.number), fewer, more, has_one, is_full),
            stepper("Modifier", modifier, modified(-1), modified(1), *at_ends),
        ]
        return group("Count and modifier", "dice-fields", steppers)

    def _becomes(self, dice: PlainDice) -> Action:
        return sets(self.field(lambda form: form.notation), dice.notation)

    @action
    def roll(self, app: App) -> None:
        throwing.throw(app, self.notation, self.task)

    @action
    def roll_ready(self, app: App, notation: str) -> None:
        throwing.throw(app, notation, self.task)
