"""The latest result: who rolled, the dice, the verdict and what may follow."""

from htpy import Node

from chancery.campaign import calls
from chancery.campaign.events import Entry
from chancery.screens.core.actions import on
from chancery.screens.core.app import App
from chancery.screens.core.game import Description, screens_for
from chancery.screens.history import log, secrecy
from chancery.screens.history.describe import describe, who
from chancery.screens.roller import party_result
from chancery.screens.widgets.colours import colour_of
from chancery.screens.widgets.dice import sample_dice
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import box, button, cached_html
from chancery.screens.widgets.tags import div, h2, p, rendered, section, small, span, strong

# A verdict or a name with more letters than these is set smaller, so that no word breaks.
_LONG, _LONGER = 8, 12
# So many follow-ups give up their pictures.
_MANY = 4


def draw(app: App, entry: Entry | None, is_fresh: bool) -> Node:
    if entry is None:
        return _empty(app.campaign.game)
    if call := party_result.call_with_verdicts(app, entry):
        if app.viewer.may("play-anyone"):
            return party_result.draw(app, call, is_fresh, own_last_step(app, entry))
        # Whoever answered last, a player's own roll stays before them.
        entry = party_result.own_answer(app, call) or entry
    screens = screens_for(app)
    entry = screens.own_side(app, entry)
    description = describe(app.campaign, entry)
    follow_ups = rendered(log.follow_ups(app, entry))
    style = "follow-ups many" if follow_ups.count("<button") >= _MANY else "follow-ups"
    result = section(
        id=f"result-{entry.latest}",
        class_=[
            "result",
            {
                "thrown": is_fresh,
                "old": not is_fresh,
                "followed": bool(follow_ups),
                "plain": bool(description.sides),
            },
            colour_of(app.state, *description.characters),
        ],
        aria_label="Latest result",
        data_testid="result",
        data_outcome=description.outcome,
        data_faces=" ".join(map(str, description.faces)),
        data_total=None if description.total is None else str(description.total),
        data_moment=description.moment or None,
    )
    amendments = app.viewer.may_change(entry.event) and [
        not app.embedded and screens.amendments(app, entry),
        _undo(app, entry),
    ]
    return result[
        _subject(
            who(app.state, description),
            secrecy.titled(entry.event, description.title),
            log.when(entry.event.at, "%H:%M"),
        ),
        box("tray", [screens.dice(app, entry), _natural(description)]),
        _verdict(description),
        box("actions", [box(style, follow_ups), box("amendments", amendments)]),
    ]


def own_last_step(app: App, entry: Entry) -> Entry | None:
    """This device's last step, if it is a part of that result: the roll, a follow-up or a correction."""
    step, call = log.last_step(app), calls.answered_by(app.campaign, entry.event)
    rolls = [entry]
    if call and (call.event.data.get("at_once") or party_result.call_with_verdicts(app, entry)):
        rolls = [Entry(call.event), *call.answers]
    parts = [event.id for roll in rolls for event in (roll.event, *roll.follow_ups)]
    return step if step and (step.event.id in parts or step.event.about in parts) else None


def _undo(app: App, entry: Entry) -> Node:
    """Takes back the result's latest step. The key is for this device's own last step, wherever that is."""
    step = own_last_step(app, entry)
    undoing = on(log.undo, step.event.id if step else entry.latest)
    return button("Undo", undoing, "quiet", picture="undo", key="u" if step else None, once=True)


@cached_html
def _subject(name: str, title: str, time: str) -> Node:
    return p(".subject")[
        strong(class_={"long": len(name) > _LONGER})[name], " ", span[title], " ", small(".time")[time]
    ]


def _natural(description: Description) -> Node:
    return description.moment in ("best", "worst") and strong(".natural")[f"Natural {description.faces[0]}"]


@cached_html
def _verdict(description: Description) -> Node:
    letters = len(description.verdict)
    picture = "fortune" if description.moment == "fortune" else description.outcome
    return div(".verdict")[
        h2(class_={"long": letters > _LONG, "longer": letters > _LONGER})[
            picture and icon(picture), span[description.verdict]
        ],
        p(".working")[description.detail],
    ]


@cached_html
def _empty(game_id: str) -> Node:
    return div(".result.empty")[
        div(".tray", aria_hidden="true")[sample_dice(game_id)],
        div(".verdict")[h2["Ready"], p(".working")["Set up the check, then tap Roll."]],
    ]
