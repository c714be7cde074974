"""The parts of the check's card that both games have: its first row, and its row of chips."""

from htpy import Node

from chancery.screens.core.actions import Action, on
from chancery.screens.core.app import App
from chancery.screens.history import secrecy
from chancery.screens.widgets.parts import button, cached_frame, group
from chancery.screens.widgets.tags import div, section


@cached_frame
def card(style: str, rows: Node) -> Node:
    return section(class_=["card picks", style], aria_label="The challenge")[rows]


def naming(task: Node, clear: Action, is_blank: bool, tools: Node, more: Action) -> Node:
    """The task's field, then Clear, the tools that a wide screen has room for, and the way to the rest."""
    return div(".naming")[
        task,
        button("Clear", clear, "quiet upright", picture="erase", key="n", disabled=is_blank),
        div(".tools.wide-only")[tools],
        button("Options", more, "quiet upright", picture="adjust", key="o"),
    ]


def shelf(app: App, chips: Node) -> Node:
    secret = app.is_secret and in_force("Secret", on(secrecy.keep_secret, False))
    return group("In force, and on offer", "shelf", [secret, chips])


def in_force(text: str, removal: Action) -> Node:
    """A chip for something that bears on the roll. A tap takes it off."""
    return button(text, removal, "in-force", picture="failure", name=f"Remove: {text}")


def offer(text: str, action: Action, note: str = "") -> Node:
    return button(text, action, "suggested", note=note)
