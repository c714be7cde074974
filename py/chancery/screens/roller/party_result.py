"""The result of a party roll: a verdict for each character, with what may follow it."""

from htpy import Node

from chancery.campaign import calls
from chancery.campaign.calls import Answered, roller_of
from chancery.campaign.events import Entry
from chancery.campaign.notebook import is_revealed
from chancery.campaign.party import name_of
from chancery.screens.core.actions import on
from chancery.screens.core.app import App
from chancery.screens.core.game import Description, screens_for
from chancery.screens.history import log, secrecy
from chancery.screens.history.describe import describe
from chancery.screens.widgets.colours import colour_of
from chancery.screens.widgets.dialogs import opens
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import button
from chancery.screens.widgets.tags import button_element, div, li, p, section, small, span, strong, ul


def call_with_verdicts(app: App, roll: Entry) -> Answered | None:
    """The call that a roll answers, if several were asked and each has a verdict of their own."""
    call = calls.answered_by(app.campaign, roll.event)
    if call is None or call.event.data.get("together"):
        return None
    return call if call.event.data.get("at_once") or len(call.event.data["characters"]) > 1 else None


def own_answer(app: App, call: Answered) -> Entry | None:
    return next(
        (answer for answer in reversed(call.answers) if roller_of(answer.event) == app.character), None
    )


def draw(app: App, call: Answered, is_fresh: bool, own_step: Entry | None) -> Node:
    """`own_step` is this device's last step, if that is a part of this result."""
    event, answers = call.event, call.answers
    told = [describe(app.campaign, answer) for answer in answers]
    waiting = app.table.awaited(app, event.id) if app.table else []
    hidden = next((answer for answer in answers if answer.event.is_secret and not is_revealed(answer)), None)
    tiles = [
        [_answer(app, answer, description) for answer, description in zip(answers, told, strict=True)],
        [_awaited(app, character) for character in waiting],
    ]
    return section(
        id=f"result-{event.id}",
        class_=["result party", {"thrown": is_fresh, "old": not is_fresh}],
        aria_label="Latest result",
        data_testid="result",
        data_outcome="open" if waiting else _outcome(told),
        data_faces=" ".join(str(face) for description in told for face in description.faces),
    )[
        p(".subject")[
            strong[_tally(told, bool(waiting))], " ", span[secrecy.titled(event, event.data["title"])]
        ],
        div(".actions")[
            hidden and div(".follow-ups")[secrecy.reveal_button(app, hidden)],
            div(".amendments")[_undo(app, call, own_step)],
        ],
        ul(class_=["answers", {"few": len(answers) + len(waiting) in (2, 4)}])[tiles],
    ]


def _outcome(told: list[Description]) -> str:
    outcomes = {description.outcome for description in told}
    return outcomes.pop() if len(outcomes) == 1 else "none"


def _tally(told: list[Description], is_open: bool) -> str:
    if is_open or any(description.outcome in ("open", "none") for description in told):
        return "The party"
    return f"{sum(description.outcome == 'success' for description in told)} of {len(told)}"


def _answer(app: App, answer: Entry, description: Description) -> Node:
    character, hooks = roller_of(answer.event), screens_for(app).calls
    picture = "fortune" if description.moment == "fortune" else description.outcome
    return li(
        id=f"answer-{answer.latest}",
        class_=["answer", colour_of(app.state, character)],
        data_testid="verdict",
        data_outcome=description.outcome,
        data_faces=" ".join(map(str, description.faces)),
        data_total=None if description.total is None else str(description.total),
    )[
        button_element(".whole", data_do=opens(log.EntryDialog(answer.event.id)))[
            strong[name_of(app.state, character)],
            " ",
            span(".figure")[hooks.figure(app, answer)],
            " ",
            span(".said")[picture not in ("open", "none") and icon(picture), span[description.verdict]],
        ],
        not is_revealed(answer) and hooks.first_follow_up(app, answer),
    ]


def _awaited(app: App, character: str) -> Node:
    return li(class_=["answer awaited", colour_of(app.state, character)])[
        span(".whole")[strong[name_of(app.state, character)], " ", small["waiting"]]
    ]


def _undo(app: App, call: Answered, own_step: Entry | None) -> Node:
    """Takes back this device's follow-up or correction, or else the whole party's roll."""
    undoing = on(log.undo, own_step.event.id if own_step else call.event.id)
    return button("Undo", undoing, "quiet", picture="undo", key="u" if own_step else None, once=True)
