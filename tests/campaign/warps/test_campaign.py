"""What WARPS events add up to, however they arrive."""

from random import Random

import pytest

from chancery.campaign.state import CONFLICTS, State
from chancery.campaign.summaries import summary_of
from chancery.campaign.text import key_of
from chancery.campaign.warps import cumulative, shared_rolls
from chancery.campaign.warps.characters import SHEETS, require_expertise
from chancery.campaign.warps.resolution import resolve
from chancery.campaign.warps.rolls import as_rolled
from chancery.campaign.warps.sides import roll_of
from chancery.campaign.warps.tasks import MOST_TASKS, TASKS
from chancery.rules.errors import ChanceryError
from tests.campaign.support import finish, holding, opened, tables
from tests.campaign.warps.long import events

ID = "warps.aaaaaaaaaaaa"
ROLL = {"dice": 2, "faces": "51"}


def record(campaign, kind, data, about=""):
    return campaign.record(campaign.types.by_name[kind], data, about, "aaaaaaaaaa", 1)


def test_a_long_campaign_is_well_formed_and_leaves_small_tables():
    campaign = holding(events(1500), campaign_id=ID)
    assert all(campaign.types.validate(event._asdict()) == event for event in events(1500))
    assert not CONFLICTS.of(campaign.state)
    assert len(cumulative.CUMULATIVES.of(campaign.state)) <= 5


def test_events_in_any_order_reach_the_same_state():
    shuffled, campaign = Random(1).sample(events(150), len(events(150))), opened(campaign_id=ID)
    for event in shuffled:
        campaign.merge([event])
    finish(campaign.rebuild())
    assert tables(campaign) == tables(holding(events(150), campaign_id=ID))


def test_determination_counts_on_a_device_that_holds_the_challenge_but_not_the_roll():
    whole = opened(campaign_id=ID)
    roll = record(whole, "roll", ROLL | {"goal": 6, "effort": "dig"})
    partial = holding([summary_of(whole.replay.latest, tables(whole))], campaign_id=ID)
    spent = {"form": "extra", "faces": "66", "effort": "dig", "gain": 2}
    partial.merge([record(whole, "determination", spent, roll.id)])
    assert not partial.holds(roll.id)
    assert cumulative.CUMULATIVES.of(partial.state) == cumulative.CUMULATIVES.of(whole.state)
    assert cumulative.progress_of(cumulative.CUMULATIVES.get(whole.state, "dig")).total == 3


def test_a_cumulative_challenge_outlasts_the_undoing_of_its_first_roll():
    campaign = opened(campaign_id=ID)
    first, _ = (record(campaign, "roll", ROLL | {"goal": 6, "effort": "dig"}) for _ in range(2))
    record(campaign, "undo", {}, first.id)
    assert [cumulative.progress_of(tally).total for _, tally in cumulative.under_way(campaign.state)] == [1]


def test_open_challenges_and_shared_rolls_cannot_pile_up():
    campaign = opened(campaign_id=ID)
    for number in range(cumulative.MOST_OPEN):
        record(campaign, "roll", ROLL | {"goal": 6, "effort": f"e{number}"})
    side = ROLL | {"character": "a", "seats": {"a": "", "b": ""}}
    for number in range(shared_rolls.MOST_WAITING):
        record(campaign, "roll", side | {"joint": f"j{number}"})
    with pytest.raises(ChanceryError, match="Settle one"):
        record(campaign, "roll", side | {"joint": "more"})
    for number in range(shared_rolls.MOST_WAITING):
        record(campaign, "roll", side | {"joint": f"j{number}", "character": "b"})
    assert len(shared_rolls.SHARED_ROLLS.of(campaign.state)) == 10
    with pytest.raises(ChanceryError, match="Finish one"):
        record(campaign, "roll", ROLL | {"goal": 6, "effort": "more"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"faces": "5"}, "Expected 2 faces"),
        ({"faces": "57"}, "faces"),
        ({"check": "Str+Str"}, "check"),
        ({"check": "Str+Agl", "scores": [2]}, "one score for each"),
        ({"challenge": "priority"}, "needs an opponent"),
        ({"goal": 4}, "both the goal and its challenge"),
        ({"joint": "j", "seats": {"a": ""}}, "one character who takes part"),
    ],
)
def test_a_roll_that_the_rules_could_not_have_made_is_refused(change, message):
    with pytest.raises(ChanceryError, match=message):
        record(opened(campaign_id=ID), "roll", ROLL | change)


def test_determination_from_two_devices_counts_once():
    campaign = opened(campaign_id=ID)
    roll = record(campaign, "roll", ROLL)
    spent = record(campaign, "determination", {"form": "extra", "faces": "66"}, roll.id)
    campaign.merge([crossed := spent._replace(id=spent.id[:11] + "bbbbbbbbbb")])
    assert list(CONFLICTS.of(campaign.state)) == [crossed.id]


def test_a_roll_that_crossed_with_the_finishing_one_still_counts():
    campaign = opened(campaign_id=ID)
    for _ in range(2):
        roll = record(campaign, "roll", ROLL | {"goal": 1, "effort": "dig"})
    assert resolve(campaign.state, campaign.entry(roll.id)).step.progress.total == 2


def test_a_character_does_not_borrow_a_namesakes_expertise():
    state = State()
    for character, subjects in (("a", []), ("b", ["magic"])):
        SHEETS.put(
            state, character, {"character": character, "name": "Ann", "since": "", "expertise": subjects}
        )
    require_expertise(state, "b", "magic")
    with pytest.raises(ChanceryError, match="Ann lacks"):
        require_expertise(state, "a", "magic")


def test_only_the_latest_tasks_are_kept_for_recall():
    campaign = holding(events(1500), campaign_id=ID)
    latest = next(event.data["task"] for event in reversed(events(1500)) if "task" in event.data)
    assert MOST_TASKS <= len(TASKS.of(campaign.state)) <= MOST_TASKS + 50
    assert key_of(latest) in TASKS.of(campaign.state)


def test_a_remembered_result_is_the_one_that_the_rules_give():
    checks = [as_rolled(event.data) for event in events(1500) if event.kind == "roll"]
    single = [check for check in checks if "goal" not in check.terms]
    assert len(single) > 1000
    for check in single:
        rolls, against = list(map(roll_of, check.sides)), check.against and roll_of(check.against)
        assert check.result == check.attempt.resolve(rolls, against)


def test_a_group_with_too_many_dice_is_refused_though_its_successes_were_seen_before():
    def group(dice):
        return as_rolled({"dice": dice, "faces": "1" * dice, "others": [{"dice": dice, "faces": "1" * dice}]})

    assert group(2).result.successes == 0
    with pytest.raises(ChanceryError, match="dice together"):
        _ = group(60).result
