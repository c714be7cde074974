from importlib import import_module

import pytest

from chancery.rules.games import GAMES
from tests.campaign.support import characters_used, holding

QUOTA = 5 * 2**20


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_thirty_thousand_rolls_fit_in_half_the_quota_at_two_bytes_a_character(game):
    events = import_module(f"tests.campaign.{game.package}.long").events(30_000, 1)
    campaign = holding(events, campaign_id=f"{game.id}.aaaaaaaaaaaa")
    assert campaign.rolls >= 29_000
    assert 2 * characters_used(campaign.archive.storage) <= QUOTA / 2
