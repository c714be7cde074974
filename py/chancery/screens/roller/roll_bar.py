"""What both games draw around Roll: the odds, a note or a chart, real dice, Call and Share."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from htpy import Node

from chancery.rules.odds import exact, percent
from chancery.screens.core.actions import by_name, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.game import screens_for
from chancery.screens.core.typed_dice import Hand
from chancery.screens.roller.throws import roll
from chancery.screens.widgets import keypad
from chancery.screens.widgets.dialogs import dialog_frame, opens
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import button, cached_frame, cached_html
from chancery.screens.widgets.tags import button_element, div, p, small, span, strong

_CALL = by_name("table.call_dialog:begin")
_DICE = by_name("plain_dice.dialog:begin")
_SHARE = by_name("share.dialogs:share_challenge")
# A fraction with a longer denominator tells a reader nothing.
_SHORT_FRACTION = 10_000


@cached_frame
def frame(outlook: Node, chances: Node, controls: Node) -> Node:
    """The bar's three places. `outlook` holds any note, then a `.chart`, which a note hides."""
    return [div(".outlook")[outlook], div(".chances")[chances], controls]


@cached_frame
def note(picture: str, words: Node) -> Node:
    return p(".note")[picture and icon(picture), span[words]]


@cached_frame
def question(picture: str, words: Node, answers: Node) -> Node:
    """A note that stands between the player and Roll, with the ways past it."""
    return div(".note.urgent", role="status")[icon(picture), span[words], div(".row")[answers]]


@cached_html
def odds(chance: Fraction, caption: str = "to succeed") -> Node:
    """The chance as a percentage. A tap opens the rest."""
    return button_element(
        ".odds", data_do=opens(OddsDialog()), data_testid="odds", data_chance=exact(chance)
    )[_figure(chance, caption)]


@cached_html
def odds_in_dialog(chance: Fraction, caption: str = "to succeed") -> Node:
    return p(".odds")[_figure(chance, caption)]


def _figure(chance: Fraction, caption: str) -> Node:
    is_short = 1 < chance.denominator < _SHORT_FRACTION
    return [
        strong[percent(chance)],
        " ",
        span[caption, " ", is_short and small[exact(chance).replace("/", " in ")]],
    ]


@dataclass
class OddsDialog(Dialog):
    def draw(self, app: App) -> Node:
        return dialog_frame(app, "The odds", screens_for(app).odds(app))


def roll_controls(
    app: App, hands: Sequence[Hand], allowed: bool = True, text: str = "Roll", can_be_called: bool = True
) -> Node:
    """Roll and the buttons beside it."""
    rolling = on(roll)
    may_call = can_be_called and app.table is not None and app.viewer.may("call") and not app.embedded
    buttons = [
        may_call
        and button(
            "Call", _CALL, "upright", picture="call", key="c", name="Call for a roll", testid="begin-call"
        ),
        not app.embedded and button("Dice", _DICE, "upright", picture="dice", key="t", testid="plain-dice"),
        keypad.real_dice(rolling, hands, main=True, disabled=not (allowed and hands)),
        button(
            text,
            rolling,
            "roll",
            picture="die",
            note="in secret" if app.is_secret else "",
            key="r",
            testid="roll",
            once=True,
            disabled=not allowed,
        ),
    ]
    return _throw(buttons)


@cached_frame
def _throw(buttons: Node) -> Node:
    # The id keeps Roll the same element, under a finger, whatever is redrawn around it.
    return div("#throw.throw")[buttons]


def open_keypad(app: App) -> Node:
    """The keypad, if one is open on the roller. Roll's own follows the check, which can change under it."""
    typed = app.keypad
    if typed is None or typed.is_in_dialog:
        return None
    return keypad.draw(app, screens_for(app).hands(app) if typed.action == on(roll) else ())


def share_button(app: App) -> Node:
    """Sends the prepared check elsewhere. A game puts it with its other tools."""
    return app.viewer.may("share") and button("Share", _SHARE, picture="share")
