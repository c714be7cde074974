import pytest

from chancery.campaign.last_odyssey.play import Play
from chancery.rules.errors import ChanceryError


@pytest.fixture
def play():
    play = Play()
    play.add_character("Ada", body=3)
    return play


def test_a_different_obstacle_keeps_the_ruling(play):
    play.attempt("Ada", "Cross the bridge", 9, attribute="Athleticism", modifier=-4)
    assert play.attempt("ada", "cross bridges", 7, different=True).data["outcome"] == "success"


def test_aid_and_a_new_ruling_are_deliberate(play):
    wall = play.attempt("Ada", "Climb", 6, attribute="body", modifier=1, helpers=["Bram"], aided=-3)
    assert wall.data["outcome"] == "success"
    with pytest.raises(ChanceryError, match="only improve"):
        play.attempt("Ada", "Climb", 1, helpers=["Bram"], aided=2)
    overruling = play.attempt("Ada", "Climb", 1, modifier=4, overrule=True)
    assert play.rulings_like("climb")[0]["calls"][0]["modifier"] == 4
    play.undo(overruling)
    assert play.rulings_like("climb")[0]["calls"][0]["modifier"] == 1


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda play: play.attempt("Ada", "Swim", 1), "no ruling yet"),
        (lambda play: play.attempt("Nobody", "Swim", 1), "nobody called"),
        (lambda play: play.attempt("Ada", "Swim", 11, attribute="body", modifier=0), "1 to 10"),
        (lambda play: play.add_character("ADA"), "already has"),
        (lambda play: play.add_character("Bram", body=13), "body must be from 1 to 12"),
        (lambda play: Play("{}"), "not a Chancery backup"),
    ],
)
def test_misuse_names_its_cause_and_records_nothing(play, misuse, cause):
    with pytest.raises(ChanceryError, match=cause):
        misuse(play)
    assert play.campaign.entries == 1
