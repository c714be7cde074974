import random

import pytest


@pytest.fixture(autouse=True)
def _repeatable_luck(request, monkeypatch):
    """The app uses system randomness throughout, so that is what a test has to seed."""
    monkeypatch.setattr(random, "_urandom", random.Random(request.node.nodeid).randbytes)
