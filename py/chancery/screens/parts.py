"""The controls that every screen is made of."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import Concatenate, ParamSpec, TypeVar, cast

from htpy import Node, a, button, div, fragment, h2, input, label, output, p, small, span, strong
from markupsafe import Markup

from chancery.screens.actions import Arguments, Do, action, on, typing
from chancery.screens.app import App
from chancery.screens.icons import icon
from chancery.screens.links import whole_number

Inputs = ParamSpec("Inputs")
Item = TypeVar("Item")
Option = TypeVar("Option", str, int)


def fixed(node: Node) -> Markup:
    return Markup(fragment[node])


def kept(draw: Callable[Inputs, Node]) -> Callable[Inputs, Markup]:
    """Remember a part's HTML by its arguments, which must be hashable. Most parts outlive most taps."""

    def part(*args: Inputs.args, **kwargs: Inputs.kwargs) -> Markup:
        return fixed(draw(*args, **kwargs))

    # Typed, because text and Markup compare equal and only one of them is safe as it stands.
    return cast("Callable[Inputs, Markup]", lru_cache(maxsize=512, typed=True)(part))


@kept
def tap(
    text: str,
    do: Do,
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
    return button(
        class_=style or None,
        data_do=do,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        disabled=disabled,
        aria_label=name,
        aria_keyshortcuts=key,
        data_testid=testid,
        data_once=once,
    )[picture and icon(picture), text and (strong if note else span)[text], note and small[note]]


@kept
def goto(text: str, address: str, style: str = "button", picture: str = "") -> Node:
    return a(href=address, class_=style)[picture and icon(picture), span[text]]


def group(name: str, style: str, children: Node) -> Node:
    return div(class_=style, role="group", aria_label=name)[children]


def labelled(name: str, style: str, children: Node) -> Node:
    """A group of controls under a visible heading."""
    return div(".labelled")[span(".caption", aria_hidden="true")[name], group(name, style, children)]


@kept
def text_field(
    caption: str,
    name: str,
    value: str,
    do: Do,
    *,
    hint: str = "",
    enter: Do | None = None,
    focus: Do | None = None,
    limit: int | None = None,
    mode: str | None = None,
    kind: str = "text",
    testid: str | None = None,
) -> Node:
    """`do` hears each keystroke, `enter` the Enter key, and `focus` the field being entered."""
    box = input(
        id=f"field-{name}",
        type=kind,
        value=value,
        placeholder=hint or None,
        maxlength=limit,
        inputmode=mode,
        autocomplete="off",
        enterkeyhint="done",
        data_type=do,
        data_enter=enter,
        data_focus=focus,
        data_testid=testid,
    )
    return label(class_=f"field field-{name}")[span(".caption")[caption], box]


@action
def set_field(app: App, name: str, value: str) -> None:
    app.fields[name] = value


def field(
    app: App,
    caption: str,
    name: str,
    *,
    hint: str = "",
    enter: Do | None = None,
    mode: str | None = None,
    testid: str | None = None,
) -> Node:
    """A text field kept in `app.fields`."""
    value, do = app.fields.get(name, ""), typing(set_field, name)
    return text_field(caption, name, value, do, hint=hint, enter=enter, mode=mode, testid=testid)


def options(
    app: App, caption: str, name: str, choices: Iterable[tuple[Option, str]], style: str = "chips"
) -> Node:
    """One of several (value, label) pairs, kept in `app.fields` as text."""
    current = app.fields.get(name, "")
    buttons = [
        tap(text, on(set_field, name, str(value)), pressed=str(value) == current) for value, text in choices
    ]
    return labelled(caption, style, buttons)


def ticked(app: App, name: str) -> list[str]:
    return [value for value in app.fields.get(name, "").split("\n") if value]


@action
def _tick(app: App, name: str, value: str) -> None:
    values = ticked(app, name)
    app.fields[name] = "\n".join(
        [one for one in values if one != value] if value in values else [*values, value]
    )


def toggles(app: App, caption: str, name: str, choices: Iterable[tuple[str, str]]) -> Node:
    """Any of several (value, label) pairs. `ticked` reads them back."""
    values = ticked(app, name)
    buttons = [tap(text, on(_tick, name, value), pressed=value in values) for value, text in choices]
    return labelled(caption, "chips", buttons)


@kept
def stepper(
    caption: str, value: str, less: Do, more: Do, at_least: bool = False, at_most: bool = False
) -> Node:
    return div(".stepper", role="group", aria_label=caption)[
        tap("", less, picture="minus", name=f"Less {caption}", disabled=at_least),
        output(aria_live="off")[strong[value], small[caption]],
        tap("", more, picture="plus", name=f"More {caption}", disabled=at_most),
    ]


def number_field(app: App, caption: str, name: str, allowed: range) -> Node:
    """A stepper kept in `app.fields`."""
    value = whole_number(app.fields.get(name, str(allowed[0])), caption, allowed)
    less, more = (
        on(set_field, name, str(min(max(value + step, allowed[0]), allowed[-1]))) for step in (-1, 1)
    )
    return stepper(caption, str(value), less, more, value == allowed[0], value == allowed[-1])


def page_of(app: App, items: Iterable[Item], size: int = 12) -> tuple[list[Item], Node]:
    """The current page of a long list, and the buttons that turn it."""
    page = int(app.fields.get("page") or 0)
    shown = list(islice(items, page * size, (page + 1) * size + 1))
    buttons = [
        page > 0 and tap("Previous", on(set_field, "page", str(page - 1))),
        len(shown) > size and tap("Next", on(set_field, "page", str(page + 1))),
    ]
    return shown[:size], any(buttons) and div(".row")[buttons]


@action
def show_sheet(app: App, view: str) -> None:
    app.sheet, app.keypad, app.fields = view, "", {}


@action
def close_sheet(app: App) -> None:
    app.sheet = app.keypad = ""
    app.fields = {}


def opens(
    view: Callable[Concatenate[App, Arguments], Node], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Do:
    """The action that opens a sheet with empty fields."""
    return on(show_sheet, on(view, *args, **kwargs))


def open_sheet(app: App, view: Do, **fields: str) -> None:
    app.sheet, app.keypad, app.fields = view, "", fields


def sheet(app: App, title: str, body: Node, buttons: Node = None) -> Node:
    return [
        div(".sheet-head")[
            h2("#sheet-title")[title], tap("", on(close_sheet), "quiet", picture="failure", name="Close")
        ],
        div(".sheet-body")[body],
        app.problem and not app.keypad and problem(app.problem),
        buttons and div(".sheet-buttons")[buttons],
    ]


def problem(text: str) -> Node:
    return p(".problem", role="alert", data_testid="problem")[icon("warning"), span[text]]


def aside(text: Node) -> Node:
    return p(".aside")[text]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last
