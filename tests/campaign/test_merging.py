"""Two logs merge by union, and add up to the same however the events arrive."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancery.campaign.campaign import Campaign, finish
from chancery.campaign.effects import effects_between
from chancery.campaign.event_types import UNDO, event_types_of
from chancery.campaign.events import Event
from chancery.campaign.refold import Refold
from chancery.campaign.replay import Replay
from chancery.campaign.state import CONFLICTS
from tests.campaign.last_odyssey.long import events
from tests.campaign.support import events_of, holding, opened, summarised, tables

POOL = events(60, seed=3)
logs = st.lists(st.sampled_from(POOL), max_size=40)


def merged(*batches):
    campaign = opened()
    for batch in batches:
        campaign.merge(batch)
    return events_of(campaign), tables(campaign)


@given(logs, logs)
def test_merging_is_commutative(first, second):
    assert merged(first, second) == merged(second, first)


@given(logs, logs, logs)
def test_merging_is_associative(first, second, third):
    assert merged(merged(first, second)[0], third) == merged(first, merged(second, third)[0])


@given(logs)
def test_merging_is_idempotent(log):
    assert merged(log, log) == merged(log)


@given(st.permutations(POOL[:40]))
def test_one_event_at_a_time_in_any_order_gives_the_plain_fold(shuffled):
    assert merged(*([event] for event in shuffled)) == merged(POOL[:40])


@given(st.randoms(use_true_random=True))
def test_checkpoints_never_change_what_late_events_and_undos_add_up_to(dice):
    history = events(400, seed=4)
    undos = [
        Event(f"{1_900_000_000 + step}-undoerxxxx", 0, "undo", {}, dice.choice(history).id)
        for step in range(2)
    ]
    late = dice.sample(history, 3)
    campaign = holding(event for event in history if event not in late)
    for event in dice.sample(late + undos, 5):
        campaign.merge([event])
        finish(campaign.rebuild())
    plain = Replay(event_types_of("last-odyssey"), lambda _: None)
    plain.insert(history + undos)
    plain.advance()
    expected = {name: rows for name, rows in plain.state.tables.items() if rows}
    assert tables(campaign) == tables(opened(campaign.archive.storage)) == expected


def test_a_device_with_a_slow_clock_still_acts_after_what_it_has_seen():
    campaign = holding(POOL)
    event = campaign.record(campaign.types.by_name["title"], {"name": "Late"}, "", "slowxclock", now=5)
    assert (event.id > POOL[-1].id, event.at, campaign.name) == (True, 5, "Late")


def test_anima_spent_twice_on_one_roll_is_paid_once_whichever_arrives_first():
    base = opened()
    base.record(base.types.by_name["character"], {"character": "ada", "name": "Ada"}, "", "aaaaaaaaaa", 1)
    roll = {
        "character": "ada",
        "attribute": "body",
        "score": 2,
        "modifier": 0,
        "face": 9,
        "outcome": "failure",
    }
    failure = base.record(base.types.by_name["roll"], roll, "", "aaaaaaaaaa", 2)
    spends = [
        Event(f"0000000009-{writer * 10}", 9, "anima", {"character": "ada"}, failure.id) for writer in "ab"
    ]
    _, state = merged(events_of(base), spends[1:], spends[:1])
    assert state["characters"]["ada"]["anima"] == 4
    assert list(state[CONFLICTS.name]) == [spends[1].id]


def test_recent_undos_stay_quick_after_an_old_one_and_across_a_reload():
    history = events(400, seed=4)
    campaign = holding(history)
    old = campaign.record(UNDO, {}, history[7].id, "aaaaaaaaaa", 1)
    finish(campaign.rebuild())
    for step, tab in enumerate((campaign, Campaign(campaign.archive.storage, campaign.id)), 1):
        tab.refresh()
        tab.record(UNDO, {}, history[-step].id, "aaaaaaaaaa", 1)
        assert not tab.stale
    tab.record(UNDO, {}, old.id, "aaaaaaaaaa", 1)
    finish(tab.rebuild())
    assert tables(tab) == tables(holding(events_of(tab)))
    assert not tab.entry(history[7].id).undone


@pytest.fixture
def short_trail(monkeypatch):
    """A history of some hundred events is then long enough to lose its trail."""
    monkeypatch.setattr("chancery.campaign.campaign._TRAIL_FOR", 300)


def plain_fold(campaign):
    plain = Replay(campaign.types, lambda _: None)
    plain.insert(events_of(campaign))
    plain.advance()
    return {name: rows for name, rows in plain.state.tables.items() if rows}


@pytest.mark.parametrize("kind", ["late event", "undo", "summary", "chunk"])
@pytest.mark.parametrize("moment", ["after the warning", "during the fold"])
def test_what_arrives_behind_a_dropped_trail_is_still_folded(short_trail, kind, moment):
    history = events(1000, seed=4)
    late = {"late event": history[1:2], "chunk": history[1:260]}.get(kind, [])
    campaign = holding(event for event in history if event not in late)
    arriving = {
        "undo": [Event("8000000000-bbbbbbbbbb", 1, "undo", {}, history[2].id)],
        "summary": summarised(history[:2] + history[3:], 100)[:1],
    }.get(kind, late)
    undo = campaign.propose(UNDO, {}, history[0].id, "aaaaaaaaaa", 1)
    if moment == "after the warning":
        finish(campaign.foresee([undo]))
    campaign.record(UNDO, {}, history[0].id, "aaaaaaaaaa", 1)
    rebuilding = campaign.rebuild()
    if moment == "during the fold":
        next(done for done in rebuilding if done > 0.9)
    finish(campaign.merge_many(arriving))
    finish(rebuilding)
    assert tables(campaign) == plain_fold(campaign) == tables(opened(campaign.archive.storage))


def test_a_long_fold_keeps_only_the_end_of_its_trail():
    history, campaign = events(1000, seed=4), opened()
    refold = Refold(campaign.archive, Replay(campaign.types, lambda _: None))
    refold.suppose(history)
    finish(refold.fold(300))
    assert not refold.replay.reaches(history[-501])
    assert refold.replay.reaches(history[-300])
    assert len(refold.replay.state.trail) < 2000


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_old_undos_late_events_play_and_reloads_gives_the_plain_fold(seed, request):
    if seed % 2:
        request.getfixturevalue("short_trail")
    dice, history = Random(seed), events(1000, seed=4)
    late, coming = dice.sample(history[:800], 6), history[800:]
    campaign = holding(event for event in history[:800] if event not in late)
    other_tab = opened(campaign.archive.storage)
    for step in range(6):
        campaign.merge([late.pop(), *coming[step * 70 : (step + 1) * 70]])
        finish(campaign.rebuild())
        entries = [entry for entry in campaign.history() if not entry.undone]
        undos = [entry for entry in entries if entry.event.kind == "undo"]
        target = dice.choice(dice.choice([entries, undos[:3]])).event.id
        finish(campaign.foresee([campaign.propose(UNDO, {}, target, "aaaaaaaaaa", 1)]))
        campaign.record(UNDO, {}, target, "aaaaaaaaaa", 1)
        other_tab.refresh()
        plain = plain_fold(campaign)
        for tab in dice.sample([campaign, other_tab, Campaign(campaign.archive.storage, campaign.id)], 3):
            finish(tab.rebuild())
            assert tables(tab) == plain


def test_an_undo_some_chunks_back_folds_only_from_there(monkeypatch):
    history = events(1000, seed=4)
    campaign = holding(history[:700])
    for start in range(700, len(history), 100):
        campaign.merge(history[start : start + 100])
        campaign.compact()
    campaign, starts, fold = opened(campaign.archive.storage), [], Refold.fold

    def watched(refold, trail_for):
        starts.append(refold.replay.order[0])
        return fold(refold, trail_for)

    monkeypatch.setattr(Refold, "fold", watched)
    for position in (650, 450):
        campaign.record(UNDO, {}, history[position].id, "aaaaaaaaaa", 1)
        finish(campaign.rebuild())
    assert starts == [history[600].id, history[400].id]


@pytest.mark.parametrize("position", [0, 300, -30])
def test_what_was_foreseen_is_what_happens_and_foreseeing_changes_nothing(position):
    history = events(400, seed=4)
    campaign, untouched = holding(history), holding(history)
    target = history[position]
    effects = finish(campaign.foresee([campaign.propose(UNDO, {}, target.id, "aaaaaaaaaa", 1)]))
    assert (events_of(campaign), tables(campaign)) == (history, tables(untouched))
    campaign.record(UNDO, {}, target.id, "aaaaaaaaaa", 2)
    finish(campaign.rebuild())
    assert tables(campaign) == tables(holding(events_of(campaign)))
    assert effects == effects_between(campaign.types, untouched.state, campaign.state)
    assert effects.undone == [target.id]
