"""The connection misses nothing, wastes nothing, and reports what it knows."""

from chancery.sync.invite import Seat, new_invite
from tests.campaign.support import ID, long_campaign
from tests.sync.support import Table

HOUR = 3600


def seated(**relay):
    table = Table(long_campaign("last-odyssey", 5), **relay)
    return table, table.join()


def test_a_message_sent_just_before_a_device_reconnects_arrives_though_the_cache_is_late():
    table, ada = seated(cache_delay=1.5)
    ada.set_online(False)
    roll = table.gm.roll()
    before = len(table.wait(0.5).ntfy.sent)
    ada.set_online(True)
    table.wait(3)
    assert ada.campaign.holds(roll.id)
    assert len(table.wait().ntfy.sent) == before


def test_an_idle_table_sends_nothing_and_waking_costs_nothing():
    table, ada = seated()
    before = len(table.ntfy.sent)
    for _ in range(3):
        table.wait(1000)
        ada.reload()
        table.gm.set_online(True)
    assert len(table.wait(10 * HOUR).ntfy.sent) == before


def test_the_daily_quota_is_told_from_the_limit_of_seconds():
    table, ada = seated(quota=250)
    table.ntfy.status = 42901
    ada.roll()
    table.wait(1)
    assert ada.status.trouble == "busy"
    table.ntfy.status, table.ntfy.quota, table.ntfy.attempts = 200, 0, 0
    table.wait(HOUR)
    assert (ada.status.trouble, ada.status.unsent) == ("quota", 1)
    assert table.ntfy.attempts <= 7
    table.ntfy.quota = 250
    table.wait(700).assert_agreed()
    assert ada.status.trouble is None


def test_a_message_s_age_is_right_on_a_device_whose_clock_is_wrong():
    table, ada = seated()
    ada.character = "ada"
    ada.roll()
    late = table.wait(600).join(skew=-13 * HOUR, wait=5)
    ages = {sighting.character: late.now() - sighting.at for sighting in late.status.others}
    assert 604 <= ages["ada"] <= 607


def test_a_player_who_missed_a_new_invite_learns_that_the_gm_is_not_there():
    table, ada = seated()
    assert not ada.status.is_gm_absent
    ada.set_online(False)
    table.gm.member.close_table()
    table.gm.seat = Seat(new_invite(ID, table.invite.relay), is_player=False)
    table.wait(13 * HOUR).ntfy.restart()
    ada.reload().set_online(True)
    table.wait()
    assert (ada.status.is_connected, ada.status.is_gm_absent) == (True, True)
    assert ada.now() - ada.status.others[0].at > 13 * HOUR


def test_a_week_later_everyone_is_heard_from_for_one_message_each():
    table, ada = seated()
    bram = table.join()
    for device in table.devices:
        device.set_online(False)
    table.time += 7 * 24 * HOUR
    table.timers.clear()
    table.ntfy.restart()
    before = len(table.ntfy.sent)
    for device in (ada, table.gm, bram):
        device.online = True
        device.reload()
        table.wait(60)
    assert len(table.ntfy.sent) - before == 3
    for device in table.devices:
        assert [device.now() - sighting.at < 200 for sighting in device.status.others] == [True, True]
        assert not device.status.is_gm_absent


def test_a_closed_table_stays_closed_after_the_farewell_has_expired():
    table, ada = seated()
    table.gm.member.close_table()
    table.wait().ntfy.restart()
    assert ada.reload().status.is_closed


def test_a_roll_that_is_on_its_way_when_a_wait_ends_costs_one_message():
    # The GM's first ask goes unanswered, and the wait for an answer ends within these seconds.
    for hundredths in range(900, 1300):
        table = Table(wait=hundredths / 100)
        before = len(table.ntfy.sent)
        table.gm.roll()
        assert len(table.wait(5).ntfy.sent) == before + 1, hundredths
