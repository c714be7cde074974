"""Dialogs: opening one, and the frame that each is drawn in."""

import json

from htpy import Node

from chancery.screens.core.actions import Action, action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.forms import Saved, restored
from chancery.screens.widgets import keypad
from chancery.screens.widgets.parts import box, button, cached_html, problem
from chancery.screens.widgets.tags import div, h2, p, span


def opens(dialog: Dialog) -> Action:
    """The action that opens a dialog with just these values."""
    name, values = dialog.saved()
    return on(_open, name, json.dumps(values))


@action
def _open(app: App, name: str, values: str) -> None:
    dialog = restored(Saved(name, json.loads(values)))
    assert isinstance(dialog, Dialog)
    app.open(dialog)


@action
def close(app: App) -> None:
    app.close()


@action
def dismiss(app: App) -> None:
    """The cross, Esc, Back or a tap beside the dialog. None of them loses what was entered."""
    if app.keypad and app.keypad.is_in_dialog:
        keypad.require_no_faces(app)
    app.put_aside()


@action
def _start_again(app: App) -> None:
    if app.dialog:
        name, values = json.loads(app.dialog.origin)
        app.close()
        _open(app, name, json.dumps(values))


def done_button() -> Node:
    return button("Done", on(close), "primary")


def dialog_frame(app: App, title: str, body: Node, buttons: Node = None) -> Node:
    """A dialog's title, body and buttons, with its keypad and any problem."""
    has_keypad = app.keypad is not None and app.keypad.is_in_dialog
    return [
        _head(title),
        app.dialog is not None
        and app.dialog.is_resumed
        and p(".resumed")[
            span["This is as you left it, unsaved."], button("Start again", on(_start_again), "quiet")
        ],
        box("dialog-body", [body, has_keypad and keypad.draw(app)]),
        app.problem and not has_keypad and problem(app.problem),
        buttons and box("dialog-buttons", buttons),
    ]


@cached_html
def _head(title: str) -> Node:
    return div(".dialog-head")[
        h2("#dialog-title")[title], button("", on(dismiss), "quiet", picture="failure", name="Close")
    ]
