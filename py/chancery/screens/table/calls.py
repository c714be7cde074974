"""Open calls on the screen: their cards, and the check that a call puts on a player's roller."""

from htpy import Node

from chancery.campaign import calls
from chancery.campaign.calls import OpenCall, roller_of
from chancery.campaign.event_types import CALL, END_CALL, Nothing
from chancery.campaign.party import name_of
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App
from chancery.screens.core.game import screens_for
from chancery.screens.core.memo import cached_while
from chancery.screens.history import log
from chancery.screens.history.describe import describe
from chancery.screens.widgets import keypad
from chancery.screens.widgets.dialogs import opens
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import button
from chancery.screens.widgets.tags import div, li, p, span, strong


@cached_while[App](lambda app: (app.state, app.campaign.version))
def open_calls(app: App) -> list[OpenCall]:
    return calls.open_calls(app.campaign, screens_for(app).calls.owes)


def keep_up(app: App) -> None:
    """Runs before each draw. A player's roller gets the oldest call that they owe, until it is over."""
    roller, hooks = app.roller, screens_for(app).calls
    owed = [call.event for call in open_calls(app) if app.character in call.waiting]
    if roller.call and roller.call not in [event.id for event in owed]:
        _withdraw(app)
    if not any(event.id == roller.call and hooks.is_answer(app, event) for event in owed):
        roller.call = ""
    news = [event for event in owed if event.id not in roller.calls_offered]
    if news and not roller.call and not app.viewer.may("call") and not app.embedded and not _is_busy(app):
        answer(app, news[0].id, app.character)
        app.host.say(f"The GM calls for a roll: {news[0].data['title']}")
        if app.link.path != "roll":
            app.notice = "The GM calls for a roll. It is ready on the roller."
    # Whatever is on the roller answers a call only if it is the very check that was called for.
    fitting = [event.id for event in owed if not app.is_secret and hooks.is_answer(app, event)]
    app.answering = roller.call if roller.call in fitting else next(iter(fitting), "")


def _is_busy(app: App) -> bool:
    """Whether a check that arrives would cost the player something that they have typed."""
    has_faces = app.keypad is not None and app.keypad.has_faces
    return has_faces or screens_for(app).calls.is_being_typed(app)


def _withdraw(app: App) -> None:
    """The call that was put on the roller no longer waits for this character."""
    roller, hooks = app.roller, screens_for(app).calls
    call = app.campaign.find(roller.call)
    roller.call, roller.calls_offered = "", ()
    if call and CALL.matches(call) and hooks.is_answer(app, call):
        hooks.clear(app)
        keypad.cancel(app)
        app.notice = f"“{call.data['title']}” no longer waits for your roll."


@action
def answer(app: App, call_id: str, character: str) -> None:
    """Put a call's check on the roller, for that character."""
    if app.roller.call != call_id or app.character != character:
        keypad.require_no_faces(app)
    call, roller = log.entry_of(app, call_id).event, app.roller
    if app.link.path == "roll" and app.link.values:
        app.go("roll", replace=True)
    app.choose(character)
    screens_for(app).calls.take_up(app, call)
    roller.call, roller.calls_offered, roller.is_secret = call_id, (*roller.calls_offered, call_id), False


def draw(app: App) -> Node:
    return [
        _card(app, call)
        for call in open_calls(app)
        if app.viewer.may("call") or app.character in call.event.data["characters"]
    ]


def _card(app: App, call: OpenCall) -> Node:
    title = call.event.data["title"]
    is_mine = not app.viewer.may("call") and app.character in call.waiting
    heading = "The GM calls on you: " if is_mine else "Called: "
    return li(class_=["call", {"mine": is_mine}], aria_label=f"Call: {title}", data_testid="call")[
        p[icon("call"), span[heading, strong[title]]],
        div(".chips")[[_chip(app, call, character) for character in call.event.data["characters"]]],
        app.viewer.may("call")
        and button("End", on(_end, call.event.id), "quiet", name=f"End this call: {title}", once=True),
    ]


def _chip(app: App, call: OpenCall, character: str) -> Node:
    name = name_of(app.state, character)
    for roll in call.answers:
        if roller_of(roll.event) == character:
            told, opening = describe(app.campaign, roll), opens(log.EntryDialog(roll.event.id))
            return button(name, opening, told.outcome, picture=told.outcome, note=told.verdict)
    if character not in call.waiting:
        return None
    is_ready = (app.answering, app.character) == (call.event.id, character)
    is_own = character == app.character and not app.viewer.may("call")
    note = "ready to roll" if is_ready else "tap to roll" if is_own else "waiting"
    answering = on(answer, call.event.id, character)
    return button(name, answering, note=note, pressed=is_ready, disabled=not app.viewer.plays(character))


@action
def _end(app: App, call_id: str) -> None:
    app.record(END_CALL, Nothing(), call_id)
