"""The session that is played before a snapshot is taken."""

import pytest

from chancery.screens import rehearsal, session
from tests.screens.support import Player


@pytest.mark.parametrize("rehearse", [rehearsal.rehearse, rehearsal.rehearse_embeds])
def test_a_rehearsal_rolls_in_both_games_without_a_fault_and_leaves_nothing_behind(monkeypatch, rehearse):
    before, faults, rolled = Player("#/roll?game=warps").host.page, [], set()
    tap = session.tap

    def watched(app, *sent):
        tap(app, *sent)
        if app.open_campaign and app.campaign.rolls:
            rolled.add(app.campaign.game)

    monkeypatch.setattr(session, "tap", watched)
    monkeypatch.setattr(rehearsal.Stage, "report", lambda _, fault: faults.append(fault))
    rehearse()
    assert (faults, rolled) == ([], {"last-odyssey", "warps"})
    assert Player("#/roll?game=warps").host.page == before
