"""The buttons and small parts that every screen is made of."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVarTuple, cast

from htpy import Node
from markupsafe import Markup

from chancery.screens.core.actions import Action
from chancery.screens.core.jobs import Job
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.tags import a, button_element, div, p, progress, rendered, small, span, strong

Inputs = ParamSpec("Inputs")
Parts = TypeVarTuple("Parts")


def cached_html(draw: Callable[Inputs, Node]) -> Callable[Inputs, Markup]:
    """Remember a part's HTML by its arguments, which must be hashable. Most parts outlive most taps."""

    def part(*args: Inputs.args, **kwargs: Inputs.kwargs) -> Markup:
        return rendered(draw(*args, **kwargs))

    # Typed, because text and Markup compare equal and only one of them is safe as it stands.
    return cast("Callable[Inputs, Markup]", lru_cache(maxsize=512, typed=True)(part))


def cached_frame(draw: Callable[[*Parts], Node]) -> Callable[[*Parts], Node]:
    """The same, for a part that goes around others. Its arguments are nodes, and their HTML is the key."""

    # Frames are large, and seldom come back once they have changed.
    @lru_cache(maxsize=64, typed=True)
    def remembered(*parts: str) -> Markup:
        return rendered(cast("Callable[..., Node]", draw)(*parts))

    def frame(*parts: *Parts) -> Node:
        nodes = cast("tuple[Node, ...]", parts)
        return remembered(*[node if isinstance(node, str) else rendered(node) for node in nodes])

    return frame


@cached_html
def button(
    text: str,
    action: Action,
    style: str = "",
    *,
    picture: str = "",
    note: str = "",
    pressed: bool | None = None,
    disabled: bool = False,
    name: str | None = None,
    key: str | None = None,
    testid: str | None = None,
    once: bool = False,
) -> Node:
    """A button. `name` is for screen readers, `key` is its shortcut, and `once` makes a double tap one."""
    return button_element(
        class_=style or None,
        data_do=action,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        disabled=disabled,
        aria_label=name,
        aria_keyshortcuts=key,
        data_testid=testid,
        data_once=once,
    )[picture and icon(picture), text and (strong if note else span)[text], note and [" ", small[note]]]


@cached_html
def link_button(text: str, address: str, style: str = "button", picture: str = "") -> Node:
    return a(href=address, class_=style)[picture and icon(picture), span[text]]


@cached_frame
def box(style: str, children: Node) -> Node:
    """A div with those classes, for parts that most taps leave as they were."""
    return div(class_=style)[children]


@cached_frame
def group(name: str, style: str, children: Node) -> Node:
    return div(class_=style, role="group", aria_label=name)[children]


@cached_frame
def labelled(name: str, style: str, children: Node) -> Node:
    """A group of controls under a visible heading."""
    return div(".labelled")[span(".caption", aria_hidden="true")[name], group(name, style, children)]


def problem(text: str) -> Node:
    return p(".problem", role="alert", data_testid="problem")[icon("warning"), span[text]]


@cached_frame
def aside(text: Node) -> Node:
    return p(".aside")[text]


def working(job: Job) -> Node:
    """A job's label and progress."""
    return p(".progress", role="status")[
        f"{job.label}…", progress(max=100, value=round(job.done * 100), aria_label=job.label)
    ]
