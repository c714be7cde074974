import csv
import io
import time

import pytest

from tests.campaign.last_odyssey.long import events
from tests.campaign.support import holding
from tests.screens.support import Player


@pytest.fixture
def player():
    player = Player().tap("Last Odyssey").add_character("Ada").write("Task", "Search the café").roll(1)
    return player.add_character("Bram").write("Task", "Swim").roll(10).visit("#/log")


def lines(player):
    return [line.text for line in player.region("page").walk() if (line["class"] or "").startswith("line ")]


def test_the_log_is_searched_without_regard_to_case_or_accents(player):
    [line] = lines(player.write("Search", "CAFE ada"))
    assert line.startswith("Ada · Search the café")


def test_the_log_is_filtered_by_character_outcome_and_date(player):
    [line] = lines(player.tap("Failure"))
    assert line.startswith("Bram · Swim")
    assert "Nothing matches" in player.tap("Ada").text
    today = time.strftime("%Y-%m-%d")
    assert (
        len(lines(player.tap("Any", "Anyone", "Between two dates").write("From", today).write("To", today)))
        == 4
    )
    assert not lines(player.write("To", "2001-01-01"))


def test_a_search_reaches_the_oldest_entry_and_pages_turn():
    player = Player("#/log", holding(events(700)).archive.storage)
    newest = lines(player)
    assert lines(player.tap("Older")) != newest == lines(player.tap("Newer"))
    assert player.write("Search", "joined").region("page").text.count("Joined the party") == 5


def test_a_search_counts_its_matches_and_outlasts_an_entry_an_undo_and_another_page(player):
    assert "2 matches" in player.write("Search", "bram").text
    player.tap("Failure").do(player.buttons("Bram · Swim")[0]["data-do"]).tap("Undo this")
    assert "1 match " in player.visit("#/more").visit("#/log").reload().text
    assert [line.partition(" Failure")[0] for line in lines(player)] == ["Bram · Swim"]
    assert "1 roll" in player.tap("Show everything").text


def exported(player, kind):
    player.host.downloads.clear()
    [text] = player.visit("#/log").tap(f"Export as {kind}").host.downloads.values()
    return text


def test_a_spreadsheet_gets_text_and_never_a_formula(player):
    player.visit("#/").add_character("@SUM(A1)").write("Task", '=HYPERLINK("x","y")').roll(4)
    text = exported(player, "CSV")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff")
    assert [rows[-1][name] for name in ("character", "what", "faces")] == [
        "'@SUM(A1)",
        '\'=HYPERLINK("x","y")',
        "4",
    ]


def test_a_recap_has_no_markup_of_the_users_and_nothing_undone(player):
    player.tap("Undo").visit("#/").write("Task", "<b>[x](http://e.example) *y* {{z}}").roll(1)
    text = exported(player, "Markdown")
    assert "**Ada** · Search the café · *Success*" in text
    assert not any(part in text for part in ("Swim", "<b>", "[x]", "http://", " *y*", "{{"))


def test_fairness_and_the_spreadsheet_have_an_opponent_s_faces_too():
    player = Player("#/roll?game=warps&dice=2&against=3").roll("5 1", "6 6 2")
    assert "5 faces thrown" in player.visit("#/dice").text
    assert '"5 1 6 6 2"' in exported(player, "CSV")


def test_loaded_dice_are_told_apart_from_the_app_s_own():
    player = Player().tap("Last Odyssey")
    for _ in range(50):
        player.roll(7)
    app_dice, _, real_dice = player.visit("#/dice").text.partition("Your real dice")
    assert "0 faces thrown. Too few to tell" in app_dice
    assert "50 faces thrown. These look uneven" in real_dice
