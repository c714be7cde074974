"""Every screen, for every hand, eye and ear."""

import json

import pytest
from playwright.sync_api import expect

from chancery.rules.games import GAMES
from chancery.screens.core.game import screens_of
from chancery.screens.routes import ROUTES
from tests.campaign.support import long_campaign
from tests.e2e.playing import backup_of, button, expect_outcome, go, restore, roll_real, tap, write
from tests.e2e.seating import start_table
from tests.e2e.support import expect_rolls, open_app
from tests.hosting import CHECKOUT
from tests.relay import Ntfy

AXE = (CHECKOUT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
VIOLATIONS = """async () => {
    const rules = { "target-size": { enabled: true } };
    const { violations } = await axe.run({ rules, iframes: false, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html.slice(0, 160)}`));
}"""
UNFIT = """() => {
    const shown = selector => [...document.querySelectorAll(selector)].filter(each => each.checkVisibility());
    const small = shown("button, input, a:not(p a)").filter(each => {
        const box = each.getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.9;
    });
    const zooming = shown("input, textarea").filter(each => parseFloat(getComputedStyle(each).fontSize) < 16);
    const wide = [document.documentElement, ...shown(".dialog-body, #roll-bar")]
        .filter(each => each.scrollWidth > each.clientWidth + 1);
    return [small, zooming, wide].flatMap((found, kind) =>
        found.map(each => `${["small", "zooms", "too wide"][kind]}: ${each.outerHTML.slice(0, 120)}`));
}"""
PRESS = """(buttons, action) => {
    buttons.find(button => button.dataset.do === action)?.click();
    return document.querySelector("dialog[open] #dialog-title")?.textContent;
}"""
PAGES = ("recap", "log", "dice", "backup", "campaigns", "reference", "more", "table")


def faults_of(page, where):
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found += page.evaluate(VIOLATIONS)
    for width, height, text in (
        (390, 844, "100%"),
        (390, 844, "200%"),
        (820, 1180, "200%"),
        (1180, 820, "200%"),
        (1180, 820, "100%"),
    ):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        found += [f"{width} px at {text}, {fault}" for fault in page.evaluate(UNFIT)]
    return [f"{where}: {fault}" for fault in dict.fromkeys(found)]


def kind_of(do):
    """An action's name or, if it only opens a dialog, that dialog's."""
    name, *arguments = json.loads(do)
    return arguments[0] if name == "widgets.dialogs:_open" else name


def dialog_faults(page, where, seen, menu=""):
    """Tap one button of each kind, on the page or in a menu, and check every dialog that opens."""
    found, buttons = [], f"{'#dialog' if menu else '#app main'} button:enabled:not([data-once])"

    def arrive():
        go(page, where)
        if menu:
            button(page, menu).dispatch_event("click")

    def leave():
        if page.locator("dialog[open]").count():
            button(page, "Close").dispatch_event("click")

    arrive()
    actions = page.eval_on_selector_all(buttons, "all => all.map(button => button.dataset.do)")
    leave()
    for do in actions:
        if kind_of(do) not in seen:
            seen.add(kind_of(do))
            arrive()
            title = page.eval_on_selector_all(buttons, PRESS, do)
            if title and title not in seen:
                seen.add(title)
                found += faults_of(page, f"{where}, {title}")
            leave()
    return found


@pytest.fixture
def page(context):
    context.add_init_script(AXE)
    return context.new_page()


def test_the_first_screens_and_the_reference(page):
    found = faults_of(open_app(page), "welcome")
    found += faults_of(open_app(page, "#/roll?game=last-odyssey&modifier=9"), "bad link")
    page.goto("reference.html")
    found += faults_of(page, "reference.html")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("game", GAMES)
def test_every_page_and_dialog_of_a_campaign(page, game):
    assert set(PAGES) <= ROUTES.keys()
    restore(open_app(page), backup_of(long_campaign(game, 100), game))
    found, seen = faults_of(page, "as a guest"), set()
    page.get_by_role("group", name="Who rolls").get_by_role("button").first.tap()
    for route in ("roll", *screens_of(game).book, *PAGES):
        go(page, route)
        found += faults_of(page, route) + dialog_faults(page, route, seen)
    for menu in ("Options", "Party"):
        found += dialog_faults(page, "roll", seen, menu)
    assert not found, "\n".join(found)


def test_failure_problems_and_a_table(page):
    write(open_app(page, "#/roll?game=last-odyssey&score=2"), "Task", "Pick the lock")
    roll_real(page, 11)
    found = faults_of(page, "keypad")
    page.get_by_test_id("faces").fill("9")
    page.keyboard.press("Enter")
    found += faults_of(page, "closed")
    tap(page, "Add a character")
    write(page, "Name", "Ada")
    tap(page, "Add to the party")
    with Ntfy() as relay:
        start_table(page, relay)
        tap(page, "Call for a roll", "Call everyone")
        found += faults_of(page, "called")
        go(page, "table")
        found += faults_of(page, "seated")
    assert not found, "\n".join(found)


def test_a_whole_turn_by_keyboard_alone_is_announced(page):
    open_app(page)
    press = page.keyboard.press
    while "Last Odyssey" not in page.evaluate(
        "document.activeElement.matches('button') && document.activeElement.textContent || ''"
    ):
        press("Tab")
    press("Enter")
    press("d")
    page.keyboard.type("9\n")
    expect(page.locator("#said")).to_contain_text("Failure. 9, over Body 2")
    press("a")
    expect_outcome(page, "success")
    press("u")
    expect_outcome(page, "failure")
    press("r")
    expect_rolls(page, 2)


def test_a_dialog_takes_focus_and_gives_it_back(page):
    opener = open_app(page, "#/roll?game=last-odyssey&score=2").get_by_role("button", name="Add a character")
    opener.press("Enter")
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_the_keyboard_goes_round_a_dialog_and_never_behind_it(page, key):
    tap(open_app(page, "#/roll?game=last-odyssey&score=2"), "Add a character")
    stops = page.locator("#dialog :is(button, input):enabled:visible")
    visited = []
    for _ in range(stops.count() + 1):
        page.keyboard.press(key)
        visited.append(stops.evaluate_all("all => all.indexOf(document.activeElement)"))
    assert sorted(visited[1:]) == list(range(stops.count()))
    assert visited[0] == visited[-1]


def test_nothing_behind_a_dialog_takes_focus_or_a_press(page):
    tap(open_app(page, "#/roll?game=last-odyssey&score=2"), "Add a character")
    expect(page.get_by_role("dialog")).to_have_attribute("aria-modal", "true")
    roll = page.get_by_test_id("roll")
    roll.focus()
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    # Voice control presses a button whatever lies over it.
    page.evaluate(
        "for (const id of ['dialog', 'backdrop']) document.getElementById(id).style.pointerEvents = 'none'"
    )
    roll.tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    expect_rolls(page, 0)


def test_shortcuts_can_be_turned_off(page):
    go(open_app(page, "#/roll?game=last-odyssey&score=2"), "more")
    tap(page, "Off")
    go(page, "roll")
    page.keyboard.press("r")
    expect_rolls(page, 0)
