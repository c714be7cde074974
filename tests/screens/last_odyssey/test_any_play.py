"""Whatever is tapped, the rules hold and every screen can be drawn."""

from random import Random

import pytest

from chancery.campaign.last_odyssey import obstacles
from chancery.campaign.last_odyssey.characters import SHEETS
from chancery.campaign.text import key_of
from tests.campaign.support import events_of, holding, tables
from tests.screens.support import Player

WORDS = ("", "Pick the lock", "pick locks", "Force it", "Door", "3")
PAGES = ("#/", "#/", "#/", "#/log", "#/rulings", "#/obstacles")


def failures(player):
    return {
        (key, obstacle["number"], key_of(attempt["task"]), attempt["character"] if obstacle["each"] else None)
        for key, same_name in obstacles.OBSTACLES.of(player.app.state).items()
        for obstacle in same_name
        for attempt in obstacles.failures(obstacle)
        if attempt["task"]
    }


def step(player, dice):
    boxes = [one for one in player.reachable.walk() if one["data-type"] and one["type"] == "text"]
    luck = dice.random()
    buttons = [one for one in player.buttons() if not one.disabled]
    if luck < 0.03 or not buttons:
        player.visit(dice.choice(PAGES))
    elif luck < 0.15 and boxes:
        player.do(dice.choice(boxes)["data-type"], dice.choice(WORDS))
    elif luck < 0.35 and not player.app.sheet:
        # Sent even while Roll is disabled, as a tap made just before would be.
        player.do('["roller:roll"]')
    else:
        likely = [one for one in buttons if "Anima" in one.label or "data-once" in one.attributes]
        player.do(dice.choice(likely if likely and luck < 0.6 else buttons)["data-do"])


@pytest.mark.parametrize("seed", range(6))
def test_no_taps_take_anima_out_of_range_or_repeat_a_closed_approach(seed):
    dice = Random(seed)
    player = Player().tap("Last Odyssey").add_character("Ada").add_character("Bram").write("Task", "Force it")
    for _ in range(200):
        closed, latest = failures(player), player.app.campaign.ledger.latest
        step(player, dice)
        assert all(
            0 <= sheet["anima"] <= 10 and sheet["cr"] >= 0 for sheet in SHEETS.of(player.app.state).values()
        )
        event = events_of(player.app.campaign)[-1]
        if event.id != latest and event.kind == "roll" and "task" in event.data:
            roll = event.data
            approach = key_of(roll.get("obstacle", roll["task"])), roll["number"], key_of(roll["task"])
            assert not {(*approach, None), (*approach, roll.get("character", ""))} & closed
    assert tables(holding(events_of(player.app.campaign))) == tables(player.app.campaign)
