"""What lasts on a character, what lasts one check, and what is recalled."""

from unittest.mock import patch

import pytest

from chancery.campaign.matching import Index
from chancery.campaign.warps.tasks import TASKS
from tests.campaign.support import holding, long_campaign
from tests.screens.support import Player
from tests.screens.warps.support import guest, pool, real, told


def with_bonuses(gm, text):
    return gm.edit_character().write("Standing bonuses", text).tap("Save")


@pytest.mark.parametrize("taps", [(), ("Mira",), ("Strength",), ("Guile",)])
def test_what_was_added_to_one_roll_is_gone_from_the_next(gm, taps):
    gm.tap("Intellect", "More bonus dice", "More successes", "More 6 Only", "Determination +2D")
    gm.tap("Helpers", "More dice from Mira", "Done").roll().tap(*taps)
    assert pool(gm) == ("4D" if "Strength" in taps else "3D")


def test_what_was_added_for_one_character_does_not_pass_to_another(gm):
    gm.tap("Intellect", "More bonus dice", "Expertise").write("Subject", "sailing").tap("Waive it", "Done")
    assert (pool(gm.tap("Ash")), gm.can_roll) == ("4D", True)
    assert (pool(gm.tap("Mira")), gm.can_roll) == ("3D", False)


def test_a_waiver_lasts_one_roll_even_in_a_cumulative_challenge(gm):
    gm.tap("Intellect", "Cumulative", "Expertise", "Dwarvish", "Done", "Waive").roll("1 1 1")
    assert not gm.can_roll
    assert "waived" not in told(gm.tap("Mira").roll("1 1 1"))


def test_after_a_roll_a_stat_begins_a_clean_check_with_only_what_was_picked_since(gm):
    gm.tap("Intellect", "Very Hard", "Together", "Mira", "Done").roll()
    assert gm.tap("Sense").chance == "19/27"
    assert gm.tap("Hard").roll().tap("Hard", "Spirit").chance == "7/27"


def test_picks_for_the_coming_roll_survive_a_tap_on_a_challenge(gm):
    gm.tap("Strength").roll().tap("Contest", "Pick an opponent", "Mira", "Done", "Determination +2D")
    gm.tap("Helpers", "More dice from Mira", "Done", "Priority", "Reposition")
    assert (pool(gm), bool(gm.buttons("Against Mira"))) == ("8D", True)
    assert not gm.roll().tap("Priority").buttons("Against Mira")


def test_a_difficulty_does_not_overrule_a_challenges_own(gm):
    assert "needing 2" in told(gm.tap("Very Hard", "Friendly Fire").roll())
    assert "needing 3" in told(gm.tap("Very Hard", "Sneak").roll())


def test_a_links_bonus_belongs_to_its_check():
    player = guest("dice=3&bonus=1&sixes=1").roll()
    assert pool(player) == "4D (6 Only)"
    assert pool(player.tap("Jump")) == "3D"


def test_six_only_lasts_on_its_character_in_view_and_spares_a_resist(gm):
    gm.tap("Strength", "6 Only").roll().reload()
    assert gm.buttons("Ash Str 3 · Fort 2 6 Only")
    assert pool(gm.tap("Guile")) == "3D (6 Only)"
    assert pool(gm.tap("Mira")) == "3D"
    assert "Ash · Cha+1D · 3D (6 Only)" in told(gm.tap("Contest", "Pick an opponent", "Ash", "Done").roll())
    assert (
        gm.tap("Ash", "Challenges", "Endurance", "6 Only on", "6 Only on", "More 6 Only")
        .roll("5 1 1 1 1")
        .outcome
        == "success"
    )


def test_a_standing_bonus_counts_where_it_is_named_and_can_be_switched(gm):
    with_bonuses(gm, "+1D to hunting, sneak +1S, -1D")
    assert pool(gm.tap("Intellect")) == "2D"
    assert pool(gm.write("Task", "Go hunting")) == "3D"
    assert pool(gm.tap("Remove: +1D hunting")) == "2D"
    assert pool(gm.roll()) == "3D"
    assert pool(gm.tap("Sneak")) == "1S+3D"
    assert pool(gm.tap("Mira")) == "4D"


def test_an_unclear_standing_bonus_is_named(gm):
    assert "“lucky” is not a standing bonus" in with_bonuses(gm, "+1D, lucky").problem


def test_a_retired_opponent_or_oneself_is_never_replaced_by_plain_dice(gm):
    gm.tap("Priority", "Pick an opponent", "New opponent").write("Name", "Ogre").tap("Save")
    gm.visit("#/opponents").tap("Ogre", "Retire").visit("#/")
    assert ("Ogre has been retired." in gm.text, gm.can_roll) == (True, False)
    gm.tap("Pick an opponent", "Mira", "Done", "Mira")
    assert ("Mira cannot be on both sides." in gm.text, gm.can_roll) == (True, False)


def test_a_tie_is_rolled_again_without_the_help_that_was_spent(gm):
    gm.tap("Reposition", "Helpers", "More dice from Mira", "More successes from Mira", "Done")
    real(gm.roll("1 1 1 1 1 1", "5 1 1"), "1 1 1 1 1", "5 1 1")
    assert gm.outcome == "failure"
    assert "helped" not in told(gm)


def test_a_named_task_comes_back_in_other_words_with_its_check(gm):
    gm.write("Task", "Walk across the rickety bridge").tap("Agility", "Sense", "Very Hard").roll()
    gm.write("Task", "Wrestle the ox").tap("Reposition", "More opposing dice").roll().tap("Clear", "Mira")
    gm.write("Task", "get over the bridge")
    assert not gm.buttons("Wrestle")
    assert gm.tap("Walk across the rickety bridge Agl+Sense · Very Hard").chance == "1/9"
    assert "Opponent · 4D" in told(gm.write("Task", "ox").tap("Wrestle the ox Reposition").roll())


def test_a_stat_tapped_after_a_roll_in_an_embed_keeps_the_links_terms(gm):
    gm.visit("#/roll?game=warps&embed=1&need=2").tap("Strength").roll().tap("Spirit")
    assert gm.chance == "7/27"


def test_the_check_being_built_survives_a_reload():
    player = Player().tap("WARPS", "Jump", "GM rolls", "15 ft", "More bonus dice", "Less opposing dice")
    before = player.app.roller.draft
    assert player.reload().app.roller.draft == before


def test_a_long_campaigns_tasks_are_indexed_before_the_first_keystroke():
    campaign = holding(long_campaign("warps", 400), campaign_id="warps.aaaaaaaaaaaa")
    player = Player("#/roll?game=warps", campaign.archive.storage)
    task = next(iter(TASKS.of(player.app.state).values()))["terms"]["task"]
    with patch.object(Index, "_insert", side_effect=AssertionError("Indexed during a keystroke.")):
        assert player.write("Task", task.lower()).buttons(task)
