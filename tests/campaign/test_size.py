import pytest

from chancery.rules.games import GAMES
from tests.campaign.support import characters_used, holding, long_campaign

QUOTA = 5 * 2**20


@pytest.mark.parametrize("game", GAMES)
def test_thirty_thousand_rolls_fit_in_half_the_quota_at_two_bytes_a_character(game):
    campaign = holding(long_campaign(game, 30_000), campaign_id=f"{game}.aaaaaaaaaaaa")
    assert campaign.rolls >= 29_000
    assert 2 * characters_used(campaign.archive.storage) <= QUOTA / 2
