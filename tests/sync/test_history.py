"""Every member ends up with the whole history, whatever the relay does, and few messages are spent on it."""

from random import Random

import pytest

from chancery.campaign import backup
from chancery.campaign.campaign import finish
from chancery.campaign.event_types import UNDO
from chancery.campaign.gaps import Gap
from chancery.campaign.summaries import summary_of
from chancery.sync import history
from chancery.sync.wire import Inbox
from tests.campaign.support import events_of, holding, long_campaign, tables
from tests.sync.support import Table

HOUR = 3600


def played(rolls):
    return long_campaign("last-odyssey", rolls)


def summarised(events, recent=50):
    """What format 1 left on a late joiner."""
    return [summary_of(events[-recent - 1].id, tables(holding(events[:-recent]))), *events[-recent:]]


@pytest.mark.parametrize(
    ("game", "attachments", "most"), [("last-odyssey", False, 25), ("warps", False, 25), ("warps", True, 6)]
)
def test_a_late_joiner_gets_all_of_three_thousand_rolls(game, attachments, most):
    table = Table(long_campaign(game, 3000), f"{game}.aaaaaaaaaaaa", attachments=attachments)
    ada = table.join()
    table.assert_agreed()
    assert len(table.ntfy.sent) <= most
    assert tables(ada.campaign)["characters"] == tables(table.gm.campaign)["characters"]
    saved = finish(backup.read(finish(backup.write(ada.campaign)).encode()))
    assert holding(saved.events, campaign_id=saved.campaign).rolls == table.gm.campaign.rolls


def test_characters_rulings_and_the_newest_rolls_come_first():
    table = Table(played(1200))
    first, *later = table.join().batches
    early, whole = tables(holding(first)), tables(table.gm.campaign)
    assert first[-150:] == played(1200)[-150:]
    assert len(first) < len(played(1200)) / 3
    assert early["rulings"] == whole["rulings"]
    assert early["characters"].keys() == whole["characters"].keys()
    assert [batch[-1].id for batch in later] == sorted((batch[-1].id for batch in later), reverse=True)


@pytest.mark.parametrize("apart", [0, 0.7, 2.5, 20])
def test_five_who_join_share_one_sending(apart):
    table = Table(played(600), cache_delay=1.5)
    alone = Table(played(600))
    alone.join()
    for _ in range(5):
        table.join(wait=apart)
    table.wait().assert_agreed()
    assert len(table.ntfy.sent) <= len(alone.ntfy.sent) + 6


def test_a_wiped_member_gets_everything_back_from_any_other():
    table = Table(played(400))
    table.join().roll()
    table.join()
    table.gm.set_online(False)
    table.ntfy.restart()
    table.devices.pop(1).member.leave()
    assert table.wait().join(wait=20).campaign.rolls == 401
    table.assert_agreed()


def test_what_a_laptop_added_outlasts_an_expired_cache_and_many_rolls():
    table = Table(played(5))
    laptop = table.join()
    table.gm.set_online(False)
    laptop.record("character", {"character": "fen", "name": "Fen"})
    laptop.roll(task="Wake the dragon")
    table.wait()
    laptop.set_online(False)
    table.ntfy.restart()
    table.gm.set_online(True)
    for _ in range(401):
        table.gm.roll()
    table.wait().ntfy.restart()
    laptop.set_online(True)
    table.wait(30).assert_agreed()
    for device in table.devices:
        assert "fen" in tables(device.campaign)["characters"]
        assert "wake dragon" in tables(device.campaign)["rulings"]


def test_a_joiner_s_undo_of_the_first_roll_takes_effect_everywhere():
    table = Table(played(400))
    ada = table.join()
    ada.record(UNDO, {}, next(event.id for event in ada.shared if event.kind == "roll"))
    assert [device.campaign.rolls for device in table.wait().devices] == [399, 399]


def test_one_old_difference_costs_a_few_messages():
    events = played(1200)
    table = Table([*events[:100], *events[101:]])
    table.join(holding([*events[:700], *events[701:]]).archive.storage, wait=40)
    table.assert_agreed()
    assert table.gm.shared == events
    assert len(table.ntfy.sent) <= 10


def test_a_device_that_holds_a_summary_fills_in_though_it_counted_the_notebook():
    events = long_campaign("warps", 400)
    campaign_id = "warps.aaaaaaaaaaaa"
    older = holding(events[:-50], campaign_id=campaign_id)
    partial = holding([summary_of(events[-51].id, tables(older)), *events[-50:]], campaign_id=campaign_id)
    assert [gap.cause for gap in partial.gaps] == ["summary"]
    table = Table(events, campaign_id)
    ada = table.join(partial.archive.storage)
    table.assert_agreed()
    assert "opponents" not in tables(ada.reload().campaign)
    assert ada.campaign.rolls == table.gm.campaign.rolls


def test_a_summary_is_passed_on_only_where_nobody_has_more_and_is_never_taken_for_the_whole():
    table = Table(summarised(played(400)))
    ada = table.join(wait=60)
    assert [device.campaign.rolls for device in table.devices] == [400, 400]
    assert all(device.campaign.gaps for device in table.devices)
    assert len(tables(ada.campaign)["characters"]) == 5
    table.join(holding(played(400)).archive.storage, wait=60)
    table.assert_agreed()


def test_play_overtakes_history_that_is_being_paced(monkeypatch):
    monkeypatch.setattr("chancery.sync.connection._HISTORY_BURST", 3)
    table = Table(played(1200))
    ada = table.join()
    assert ada.status.is_flowing
    assert ada.campaign.gaps == [Gap("table", len(played(1200)) - ada.status.held)]
    made = ada.roll(), table.gm.roll()
    table.wait(1)
    assert all(device.campaign.holds(event.id) for device in table.devices for event in made)
    assert ada.status.missing
    table.wait(120).assert_agreed()


def test_history_leaves_the_quota_to_play_and_goes_on_the_next_day(monkeypatch):
    monkeypatch.setattr(history, "_DAILY_PARTS", 4)
    table = Table(played(1200), quota=150)
    ada = table.join()
    assert ada.status.is_paused
    table.gm.roll()
    assert table.wait(4 * HOUR).ntfy.quota > 130
    assert ada.reload().campaign.gaps
    table.ntfy.quota = 250
    table.wait(2 * HOUR).assert_agreed()


def test_history_goes_on_when_its_sender_reloads_or_an_attachment_has_expired(monkeypatch):
    monkeypatch.setattr("chancery.sync.connection._HISTORY_BURST", 1)
    table = Table(played(600), attachments=True)
    ada = table.join(wait=6)
    assert 0 < ada.status.missing < len(played(600))
    table.gm.reload()
    table.wait(60).assert_agreed()
    table.ntfy.files.clear()
    table.join(wait=60)
    table.assert_agreed()


def test_entries_that_nobody_present_holds_are_asked_for_ever_more_rarely():
    table = Table(played(20))
    table.gm.set_online(False)
    ada = table.join(wait=4 * HOUR)
    assert ada.status.missing == len(played(20))
    assert len(table.ntfy.sent) <= 12


def test_a_roll_that_the_relay_lost_comes_out_though_later_rolls_hid_the_difference():
    table = Table(played(5))
    ada = table.join()
    table.gm.set_online(False)
    ada.roll()
    table.wait()
    table.ntfy.cache[table.invite.topic].pop()
    table.gm.set_online(True)
    table.wait().gm.roll()
    table.gm.roll()
    table.wait(90).assert_agreed()


@pytest.mark.parametrize("seed", range(12))
def test_all_agree_after_duplicates_reordering_outages_restarts_and_wrong_clocks(seed):
    dice = Random(seed)
    table = Table(played(300 if seed % 3 else 5), attachments=seed % 2, cache_delay=1.5)
    table.ntfy.delays = lambda: [dice.uniform(0.02, 1.5) for _ in range(dice.choice([1, 1, 2]))]
    made = set()
    for _ in range(60):
        device, luck = dice.choice(table.devices), dice.random()
        if luck < 0.15 and len(table.devices) < 5:
            table.join(skew=dice.choice([0, -13 * HOUR, 24 * HOUR]), wait=0)
        elif luck < 0.35:
            device.set_online(not device.online)
        elif luck < 0.42:
            table.ntfy.restart()
        elif luck < 0.5:
            device.reload()
        else:
            made.add(device.roll().id)
        table.wait(dice.choice([0, 0.5, 3]))
    for device in table.devices:
        device.set_online(True)
    table.wait(120).assert_agreed()
    assert made <= {event.id for event in events_of(table.gm.campaign)}
    states = [tables(device.campaign, local=False) for device in table.devices]
    assert states == [tables(holding(table.gm.shared), local=False)] * len(states)
    before = len(table.ntfy.sent)
    assert len(table.wait(HOUR).ntfy.sent) == before


@pytest.mark.parametrize("seed", range(5))
def test_an_ask_that_a_late_cache_brings_after_its_answer_is_not_answered_again(monkeypatch, seed):
    turns = Random(seed)
    monkeypatch.setattr("chancery.sync.channel.SystemRandom", lambda: turns)
    table = Table(played(600), cache_delay=1.5)
    for _ in range(5):
        table.join(wait=0.7)
    table.wait().assert_agreed()
    heard = filter(None, map(Inbox().take, table.ntfy.sent))
    assert {received.message.role for received in heard if received.message.answer} == {"gm"}
