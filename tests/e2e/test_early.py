"""What is done while Python loads is kept, and nothing jumps when it arrives."""

import pytest
from playwright.sync_api import expect

from chancery.rules.games import GAMES
from tests.e2e.embedding import BRIDGE, PLAIN, python_held_back
from tests.e2e.support import expect_rolls, open_app, wait_ready

SIZES = {"landscape": (1180, 820), "phone": (390, 844)}
# Shifts soon after a tap count too.
WATCH_SHIFTS = """() => {
    window.shifted = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shifted += entry.value)))
        .observe({type: "layout-shift"});
}"""
STEADY = 0.02


def button(page, name):
    return page.get_by_role("button", name=name).first


def visit(page, fragment=""):
    page.goto("about:blank")
    page.goto(f"index.html{fragment}")


def play(page):
    open_app(page, PLAIN).get_by_test_id("roll").click()
    button(page, "Easy").click()
    page.wait_for_timeout(700)


def test_picks_words_and_an_impatient_roll_are_carried_out_once(page):
    with python_held_back(page):
        visit(page)
        for name in ("Last Odyssey", "Spirit", "Easy"):
            button(page, name).click()
        expect(button(page, "Easy")).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_test_id("odds")).to_be_hidden()
        page.get_by_label("Task").fill("Plead")
        for _ in range(2):
            page.get_by_test_id("roll").click()
            page.wait_for_timeout(450)
    expect_rolls(wait_ready(page), 1)
    expect(page.get_by_test_id("result")).to_contain_text("Plead")
    expect(page.get_by_test_id("odds")).to_have_attribute("data-chance", "1/2")
    expect(page.get_by_test_id("odds")).to_be_visible()


def test_a_return_visit_shows_the_roller_as_it_was_and_rolls_that(page):
    play(page)
    with python_held_back(page):
        visit(page)
        expect(page.get_by_test_id("odds")).to_have_attribute("data-chance", "7/10")
        page.get_by_test_id("roll").click()
    expect_rolls(wait_ready(page), 2)
    expect(page.get_by_test_id("odds")).to_have_attribute("data-chance", "7/10")


def test_a_link_that_was_only_looked_at_is_not_the_picture(page):
    play(page)
    page.goto(f"index.html{BRIDGE}&score=1")
    page.wait_for_timeout(700)
    with python_held_back(page):
        visit(page)
        expect(page.get_by_test_id("odds")).to_have_attribute("data-chance", "7/10")
    expect(wait_ready(page).get_by_test_id("odds")).to_have_attribute("data-chance", "7/10")


def test_a_picture_is_not_shown_once_the_campaign_has_moved_on(page):
    play(page)
    open_app(page, f"{PLAIN}&embed=1&start=1").get_by_test_id("roll").click()
    with python_held_back(page):
        visit(page)
        expect(page.get_by_text("Opening your campaign")).to_be_visible()
        expect(page.locator("#app [aria-pressed], [data-testid=result]")).to_have_count(0)
    expect_rolls(wait_ready(page), 2)


def test_a_roll_meant_for_one_link_is_not_made_on_another(page):
    with python_held_back(page):
        visit(page, PLAIN)
        page.get_by_test_id("roll").click()
        page.goto(f"index.html{BRIDGE}&score=3")
        expect(page.get_by_text("Cross the bridge")).to_be_visible()
    expect_rolls(wait_ready(page), 0)


def first_visit(page, game):
    visit(page)
    button(page, GAMES[game].name).click()


def return_visit(page, game):
    page.get_by_test_id("roll").click()
    visit(page)
    expect(page.get_by_test_id("result")).to_be_visible()


def link(page, game):
    visit(page, f"#/roll?game={game}&task=Cross+the+bridge")


def embed(page, game):
    visit(page, f"#/roll?game={game}&task=Cross+the+bridge&embed=1&start=1")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", GAMES)
def test_nothing_jumps_when_the_live_page_takes_over(page, game, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    shifts = {}
    for arrive in (link, embed, first_visit, return_visit):
        with python_held_back(page):
            arrive(page, game)
            page.evaluate("document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 100)))")
            page.evaluate(WATCH_SHIFTS)
            before = page.get_by_test_id("roll").bounding_box()
        wait_ready(page).wait_for_timeout(150)
        shifts[arrive.__name__] = page.evaluate("shifted")
        assert page.get_by_test_id("roll").bounding_box() == pytest.approx(before, abs=1), arrive.__name__
    assert max(shifts.values()) < STEADY, shifts
