"""Controls that hold a value. Most are bound to a field of the page or dialog that draws them."""

import json
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from htpy import Node

from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import Action, action, on, on_input_of
from chancery.screens.core.app import App
from chancery.screens.core.forms import Field, Step
from chancery.screens.core.links import whole_number
from chancery.screens.widgets.parts import button, cached_html, labelled
from chancery.screens.widgets.tags import div, input, label, output, small, span, strong

Item = TypeVar("Item")
Value = TypeVar("Value")


def sets(field: Field[Value], value: Value) -> Action:
    """The action that puts a value, which must be JSON or an enum, in a field."""
    return on(_set, json.dumps(field.path), json.dumps(value))


@action
def _set(app: App, path: str, value: str) -> None:
    _assign(app, path, json.loads(value))


@action
def _type(app: App, path: str, text: str) -> None:
    _assign(app, path, text)


def _assign(app: App, path: str, value: object) -> None:
    steps: list[Step] = json.loads(path)
    for part in app.parts():
        if type(part).__name__ == steps[0]:
            part.assign(steps[1:], value)


def _typing_in(field: Field[str]) -> Action:
    return on_input_of(_type, json.dumps(field.path))


@cached_html
def text_input(
    caption: str,
    name: str,
    value: str,
    typed: Action,
    *,
    hint: str = "",
    enter: Action | None = None,
    focus: Action | None = None,
    limit: int | None = None,
    mode: str | None = None,
    kind: str = "text",
    testid: str | None = None,
) -> Node:
    """A text box. `typed` hears each keystroke, `enter` the Enter key, and `focus` the box being entered."""
    box = input(
        id=f"field-{name}",
        type=kind,
        value=value,
        placeholder=hint or None,
        maxlength=limit,
        inputmode=mode,
        autocomplete="off",
        enterkeyhint="done",
        data_type=typed,
        data_enter=enter,
        data_focus=focus,
        data_testid=testid,
    )
    return label(class_=f"field field-{name}")[span(".caption")[caption], box]


def text_field(
    caption: str,
    field: Field[str],
    *,
    hint: str = "",
    enter: Action | None = None,
    mode: str | None = None,
    kind: str = "text",
    testid: str | None = None,
) -> Node:
    """A text box that is bound to a field."""
    return text_input(
        caption,
        field.name,
        field.value,
        _typing_in(field),
        hint=hint,
        enter=enter,
        mode=mode,
        kind=kind,
        testid=testid,
    )


def options(
    caption: str, field: Field[Value], choices: Iterable[tuple[Value, str]], style: str = "chips"
) -> Node:
    """A choice of one of several (value, label) pairs."""
    buttons = [button(text, sets(field, value), pressed=value == field.value) for value, text in choices]
    return labelled(caption, style, buttons)


def toggles(caption: str, field: Field[list[str]], choices: Iterable[tuple[str, str]]) -> Node:
    """A choice of any of several (value, label) pairs."""
    path = json.dumps(field.path)
    buttons = [
        button(text, on(_set, path, json.dumps(_toggled(field.value, value))), pressed=value in field.value)
        for value, text in choices
    ]
    return labelled(caption, "chips", buttons)


def _toggled(values: list[str], value: str) -> list[str]:
    return [other for other in values if other != value] if value in values else [*values, value]


@cached_html
def stepper(
    caption: str, value: str, less: Action, more: Action, at_least: bool = False, at_most: bool = False
) -> Node:
    """A number between a minus and a plus, each with its own action."""
    return div(".stepper", role="group", aria_label=caption)[
        button("", less, picture="minus", name=f"Less {caption}", disabled=at_least),
        output(aria_live="off")[strong[value], small[caption]],
        button("", more, picture="plus", name=f"More {caption}", disabled=at_most),
    ]


@cached_html
def number_field(caption: str, field: Field[str], allowed: range) -> Node:
    """A whole number that is stepped or typed. The field holds its text, which `whole_number` reads."""
    lowest, highest = allowed[0], allowed[-1]
    try:
        number = whole_number(field.value, caption, allowed)
        less, more = max(number - 1, lowest), min(number + 1, highest)
    except ChanceryError:
        number = None
        less = more = max(lowest, 0)
    # A numeric keyboard has no minus sign.
    box = text_field(caption, field, mode=None if lowest < 0 else "numeric")
    return div(".stepper", role="group", aria_label=caption)[
        button(
            "", sets(field, str(less)), picture="minus", name=f"Less {caption}", disabled=number == lowest
        ),
        box,
        button(
            "", sets(field, str(more)), picture="plus", name=f"More {caption}", disabled=number == highest
        ),
    ]


def page_of(page: Field[int], items: Iterable[Item], size: int = 12) -> tuple[list[Item], Node]:
    """The current page of a long list, counted from 0, and the buttons that turn it."""
    shown = list(islice(items, page.value * size, (page.value + 1) * size + 1))
    buttons = [
        page.value > 0 and button("Previous", sets(page, page.value - 1)),
        len(shown) > size and button("Next", sets(page, page.value + 1)),
    ]
    return shown[:size], any(buttons) and div(".row")[buttons]
