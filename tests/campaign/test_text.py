import pytest

from chancery.campaign.matching import Index
from chancery.campaign.text import key_of


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Pick the lock", "pick  LOCKS!"),
        ("Search the café", "search cafes"),
        ("Fool a spy", "fool the spies"),
        ("Sharpen knives", "sharpen a knife"),
        ("Open the guard’s boxes", "open the guard's box"),
        ("Cross the passes", "cross the pass"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert key_of(one) == key_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Push the ogre at the guard", "Push the guard at the ogre"),
        ("Door 1", "Door 2"),
        ("Enter the cave", "Enter the café"),
        ("橋", "門"),
        ("🔥", "💧"),
    ],
)
def test_different_names_do_not(one, other):
    assert key_of(one) != key_of(other)


def test_the_closest_name_comes_first_and_strangers_stay_out():
    index = Index()
    index.update(
        map(key_of, ["Walk across the rickety bridge", "Burn the bridge", "Pick the lock", "Climb the wall"])
    )
    assert index.search("cross rickety bridges", 4) == ["walk across rickety bridge"]
    assert index.search("bridge", 4) == ["burn bridge", "walk across rickety bridge"]
    assert index.search("climbing walls", 4) == ["climb wall"]
    index.update(["pick lock"])
    assert (index.search("bridge", 4), index.search("pcik lock", 4)) == ([], ["pick lock"])
