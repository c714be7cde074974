"""One gesture does one thing, and none loses what was typed."""

import pytest
from playwright.sync_api import expect

from tests.e2e.playing import button, go, tap, write
from tests.e2e.support import expect_rolls, open_app, wait_ready

LINK = "#/roll?game=last-odyssey&attribute=body&modifier=-4&score=3"


@pytest.mark.parametrize("gesture", ["back", "beside", "escape"])
def test_leaving_a_dialog_keeps_what_was_typed_and_the_page(page, gesture):
    tap(open_app(page, LINK), "Mind", "Add a character")
    write(page, "Name", "Ada")
    {
        "back": page.go_back,
        "beside": lambda: page.touchscreen.tap(3, 400),
        "escape": lambda: page.keyboard.press("Escape"),
    }[gesture]()
    expect(page.locator("dialog")).to_be_hidden()
    expect(button(page, "Mind Mechanics")).to_have_attribute("aria-pressed", "true")
    tap(page, "Add a character")
    expect(page.get_by_role("textbox", name="Name")).to_have_value("Ada")


def test_back_after_a_dialog_has_closed_leaves_the_page_at_once(page):
    go(open_app(page, LINK), "more")
    go(page, "campaigns")
    tap(page, "New WARPS campaign", "Close")
    page.go_back()
    expect(page.get_by_role("heading", name="On this device")).to_be_visible()


def test_a_double_tap_on_a_phone_s_dialog_does_not_reach_roll_beneath(page):
    page.set_viewport_size({"width": 390, "height": 844})
    roll = open_app(page, LINK).get_by_test_id("roll").bounding_box()
    tap(page, "Add a character")
    write(page, "Name", "Ada")
    box = button(page, "Add to the party").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert 0 < x - roll["x"] < roll["width"]
    assert 0 < y - roll["y"] < roll["height"]
    page.mouse.dblclick(x, y)
    expect(page.locator("dialog")).to_be_hidden()
    expect_rolls(page, 0)


def test_escape_closes_the_keypad_and_focus_follows_the_dice(page):
    tap(open_app(page, LINK), "Real dice")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("faces")).to_be_hidden()
    tap(page, "Real dice")
    page.keyboard.type("4\n")
    expect(page.locator("#result-panel")).to_be_focused()


def test_text_typed_the_moment_before_a_reload_survives_it(page):
    tap(open_app(page, LINK), "Mind", "Add a character")
    page.wait_for_timeout(300)
    with page.expect_navigation():
        page.get_by_role("textbox", name="Name").evaluate(
            """field => {
                window.setTimeout = () => 0;
                field.value = "Ada";
                field.dispatchEvent(new Event("input", {bubbles: true}));
                location.reload();
            }"""
        )
    expect(wait_ready(page).get_by_role("textbox", name="Name")).to_have_value("Ada")
