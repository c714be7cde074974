import pytest

from tests.screens.support import Player
from tests.screens.warps.support import with_party


@pytest.fixture
def gm():
    return with_party(Player().tap("WARPS"))
