"""Throwing dice: from system randomness, or real ones entered on a keypad. Both reach the same action."""

import json
from collections.abc import Sequence

from htpy import Node

from chancery.campaign.schema import plain, validate
from chancery.rules import dice
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import Action, action, on, on_input_of
from chancery.screens.core.app import App
from chancery.screens.core.typed_dice import Hand, TypedDice
from chancery.screens.core.wording import counted
from chancery.screens.widgets.fields import text_input
from chancery.screens.widgets.parts import button, cached_html, group, problem
from chancery.screens.widgets.tags import div

# A die with more sides than this is typed.
_MOST_KEYS = 20


def throw(app: App, hands: Sequence[Hand]) -> list[list[int]]:
    """The faces of each hand. With real dice, any hand after the first may be left for the app to roll."""
    typed = app.keypad
    if typed is None or not typed.is_in_use:
        require_no_faces(app)
        app.keypad = None
        return [list(dice.roll(hand.dice, hand.sides)) for hand in hands]
    # The pool may have changed since the keypad opened.
    typed.hands = list(hands)
    thrown = []
    for number, hand in enumerate(hands):
        text = typed.text(number).strip()
        try:
            faces = (
                dice.read_faces(text, hand.dice, hand.sides)
                if text or not number
                else dice.roll(hand.dice, hand.sides)
            )
        except ChanceryError as fault:
            raise ChanceryError(f"{hand.label}: {fault}" if len(hands) > 1 else str(fault)) from None
        thrown.append(list(faces))
    return thrown


def are_real(app: App) -> bool:
    """Whether the action under way has its faces from the keypad."""
    return app.keypad is not None and app.keypad.is_in_use


def awaits(app: App, tapped: str) -> bool:
    """Whether faces wait on the keypad for this action. Its own button then means those dice."""
    return app.keypad is not None and app.keypad.action == tapped and app.keypad.has_faces


def real_dice(thrower: Action, hands: Sequence[Hand], main: bool = False, disabled: bool = False) -> Node:
    """The button that opens the keypad for an action that throws these hands."""
    return _real_dice(thrower, tuple(hands), main, disabled)


@cached_html
def _real_dice(thrower: Action, hands: tuple[Hand, ...], main: bool, disabled: bool) -> Node:
    opening = on(_open, thrower, json.dumps(plain(hands)))
    testid, key = ("enter-dice", "d") if main else (None, None)
    return button(
        "Real dice", opening, "upright", picture="keypad", testid=testid, key=key, disabled=disabled
    )


def draw(app: App, hands: Sequence[Hand] = ()) -> Node:
    """The open keypad. `hands` stands in for its own, where the check can change beside it."""
    typed = app.keypad
    if typed is None or not (hands := hands or typed.hands):
        return None
    active = min(typed.active, len(hands) - 1)
    hand, is_last = hands[active], active == len(hands) - 1
    is_single = len(hands) == 1 and hand.dice == 1
    keys = [
        button(str(face), on(_press, active, face, hand.dice, is_last), once=is_single)
        for face in range(1, hand.sides + 1)
        if hand.sides <= _MOST_KEYS
    ]
    return div(".keypad")[
        div(".hands")[
            [
                div(class_={"active": number == active})[_field(number, shown, typed.text(number))]
                for number, shown in enumerate(hands)
            ]
        ],
        app.problem and problem(app.problem),
        bool(keys) and group("Faces", f"keys keys-{hand.sides}", keys),
        div(".keypad-buttons")[
            button("Cancel", on(cancel), "quiet", key="Escape"),
            not is_single and button("", on(_erase, active), picture="erase", name="Erase the last face"),
            button("Use these dice", on(commit), "primary", once=True),
        ],
    ]


def _field(number: int, hand: Hand, text: str) -> Node:
    has_keys = hand.sides <= _MOST_KEYS
    how = "Tap or type" if has_keys else "Type 73, or 70 3"
    return text_input(
        f"{hand.label} · {counted(hand.dice, 'die', 'dice')}",
        f"faces{number}",
        text,
        on_input_of(_write, number),
        hint="Or leave empty" if number else how,
        enter=on(commit),
        focus=on(_turn_to, number),
        mode="none" if has_keys else "numeric" if hand.dice == 1 else None,
        testid=f"faces-{number + 1}" if number else "faces",
    )


def require_no_faces(app: App) -> None:
    if app.keypad and app.keypad.has_faces:
        raise ChanceryError("Real dice are waiting on the keypad. Use them or cancel them first.")


@action
def _open(app: App, thrower: str, hands: str) -> None:
    if app.keypad is None or app.keypad.action != thrower:
        require_no_faces(app)
        app.keypad = TypedDice(thrower, validate(list[Hand], json.loads(hands)), app.dialog is not None)
    app.host.focus("field-faces0")


@action
def cancel(app: App) -> None:
    app.keypad = None


@action
def _write(app: App, hand: int, text: str) -> None:
    if app.keypad:
        app.keypad.write(hand, text)


@action
def _turn_to(app: App, hand: int) -> None:
    if app.keypad:
        app.keypad.active = hand


@action
def _press(app: App, hand: int, face: int, wanted: int, is_last: bool) -> None:
    typed = app.keypad
    if typed is None:
        return
    earlier = typed.text(hand).split() if wanted > 1 else []
    typed.write(hand, " ".join([*earlier, str(face)]))
    if wanted == 1 and hand == 0 and is_last:
        commit(app)
    elif len(earlier) + 1 >= wanted and not is_last:
        typed.active = hand + 1


@action
def _erase(app: App, hand: int) -> None:
    if typed := app.keypad:
        typed.active = hand - 1 if hand and not typed.text(hand) else hand
        typed.write(typed.active, " ".join(typed.text(typed.active).split()[:-1]))


@action
def commit(app: App) -> None:
    """Do the keypad's action with the typed faces. If it refuses them, they stay to be mended."""
    typed = app.keypad
    if typed is None:
        return
    typed.is_in_use = True
    try:
        app.call(typed.action)
    finally:
        typed.is_in_use = False
    app.keypad = None
    app.host.focus("result-panel")
