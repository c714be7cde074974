"""What is under way: cumulative challenges, and shared rolls that wait for a side."""

from htpy import Node

from chancery.campaign.calls import open_calls
from chancery.campaign.events import token
from chancery.campaign.party import CHARACTERS, GUEST, name_of
from chancery.campaign.state import State
from chancery.campaign.warps import calls, cumulative, shared_rolls
from chancery.campaign.warps import draft as drafts
from chancery.campaign.warps.characters import is_retired
from chancery.campaign.warps.check import CheckSpec, with_terms
from chancery.campaign.warps.cumulative import CHANGE_TERMS, END_ROUND, GIVE_UP, Tally
from chancery.campaign.warps.shared_rolls import STOP_WAITING, SharedRoll, Stop
from chancery.campaign.warps.terms import title_of
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App
from chancery.screens.core.wording import listed
from chancery.screens.warps.roller import draft_of, plan_of, set_draft
from chancery.screens.widgets.parts import button, cached_html
from chancery.screens.widgets.tags import div, li, p, span, strong


def draw(app: App) -> Node:
    waiting = shared_rolls.waiting(app.state)
    # A shared roll that a call began is shown, and ended, on that call's card.
    open_now = open_calls(app.campaign, calls.owes) if waiting and app.table else []
    called = {calls.check_of_call(calls.CALL.data_of(call.event)).join for call in open_now}
    return [
        *(_shared_roll(app, key, shared) for key, shared in waiting if key not in called),
        *(_cumulative(app, key, tally) for key, tally in cumulative.under_way(app.state)),
    ]


def _contributor(state: State, who: str) -> str:
    return name_of(state, who) if who in CHARACTERS.of(state) else who or GUEST


def how_far(state: State, tally: Tally) -> str:
    """A challenge's total, its round, and whom that round waits for."""
    progress = cumulative.progress_of(tally, cumulative.retired_from(state, tally))
    if progress.feet:
        parts = [f"{progress.feet_covered:g} of {progress.feet:g} ft"]
    else:
        parts = [f"{progress.total} of {progress.goal}"]
    if progress.outcome:
        return f"{parts[0]} · over"
    parts.append(
        f"round {progress.round} of {progress.limit}" if progress.limit else f"round {progress.round}"
    )
    if tally["rolled"] and progress.waiting:
        parts.append(f"{listed(_contributor(state, who) for who in progress.waiting)} to roll")
    return " · ".join(parts)


def end_round_button(app: App, key: str) -> Node:
    return app.viewer.may("rule") and button("End round", on(_end_round, key), once=True)


def _cumulative(app: App, key: str, tally: Tally) -> Node:
    shares = ", ".join(f"{_contributor(app.state, who)} {total}" for who, total in tally["totals"].items())
    status, title = f"{how_far(app.state, tally)} · {shares}", cumulative.title_of_tally(tally)
    return _cumulative_row(key, title, status, app.viewer.may("rule"))


@cached_html
def _cumulative_row(key: str, title: str, status: str, may_rule: bool) -> Node:
    give_up = button("", on(_give_up, key), "quiet", picture="failure", name=f"Give up: {title}", once=True)
    return li[
        button(title, on(resume, key), "choice", note=status, name=f"Continue: {title}, {status}"),
        may_rule and give_up,
    ]


def _shared_roll(app: App, key: str, shared: SharedRoll) -> Node:
    title = title_of(shared["terms"]) or ("Contest" if "rival" in shared else "Together")
    awaited = {seat: name_of(app.state, seat) for seat in shared_rolls.awaited(app.state, shared)}
    seats = [
        button(f"Roll for {name}", on(take_seat, key, seat))
        for seat, name in awaited.items()
        if app.viewer.plays(seat)
    ]
    stop = button(
        "Call it off" if "rival" in shared else "Settle it now", on(_stop, key, title), "quiet", once=True
    )
    return li(".call")[
        p[span[strong[title], f" · Waiting for {listed(awaited.values())}"]],
        div(".chips")[seats],
        app.viewer.may("rule") and stop,
    ]


@action
def resume(app: App, key: str) -> None:
    """Put a cumulative challenge back on the roller. A crossing brings its character with it."""
    tally = cumulative.open_tally(app.state, key)
    if not cumulative.takes_rolls_of(tally, app.character):
        crosser = next(iter(tally["totals"]))
        if not app.viewer.plays(crosser) or is_retired(app.state, crosser):
            raise ChanceryError(f"Only {_contributor(app.state, crosser)} can go on with that crossing.")
        app.choose(crosser)
    check = with_terms(CheckSpec(stats=tally["check"], join=key), tally["terms"])
    set_draft(app, drafts.resumed(draft_of(app), check))
    app.host.reveal("result-panel")


@action
def start_another(app: App) -> None:
    set_draft(app, drafts.joining(draft_of(app), token(4)))


@action
def change(app: App, key: str) -> None:
    """Give a cumulative challenge the terms that are on the roller."""
    set_draft(app, drafts.joining(draft_of(app), key, changes_it=True))
    save_change(app)


@action
def save_change(app: App) -> None:
    """Record the roller's terms for the cumulative challenge that it is bound to, if they are new."""
    plan = plan_of(app)
    if plan.is_cumulative and plan.target.change:
        plan.require_change_allowed()
        app.record(CHANGE_TERMS, plan.target.change)
        set_draft(app, drafts.joining(plan.draft, plan.target.key))


@action
def _end_round(app: App, key: str) -> None:
    pause = cumulative.round_end_of(app.state, key)
    ending = _ending(app.state, key, "is out of time")
    app.record(END_ROUND, pause)
    if pause.get("out_of_rounds"):
        app.notice = ending


@action
def _give_up(app: App, key: str) -> None:
    ending = _ending(app.state, key, "was given up")
    app.record(GIVE_UP, cumulative.pause_of(app.state, key))
    app.notice = ending


def _ending(state: State, key: str, how: str) -> str:
    tally = cumulative.open_tally(state, key)
    progress = cumulative.progress_of(tally)
    return f"“{cumulative.title_of_tally(tally)}” {how} at {progress.total} of {progress.goal}."


@action
def take_seat(app: App, key: str, character: str, again: bool = False) -> None:
    check = shared_rolls.check_to_join(app.state, key, character, again=again)
    app.choose(character)
    set_draft(app, drafts.resumed(draft_of(app), check))
    app.close()


@action
def _stop(app: App, key: str, title: str) -> None:
    app.record(STOP_WAITING, Stop(joint=key, title=title))
