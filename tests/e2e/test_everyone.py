"""A party's verdicts fit the result panel at every size."""

import pytest
from playwright.sync_api import expect

from tests.e2e.playing import tap
from tests.e2e.support import expect_rolls, open_app

OVERFLOW = """() => [document.documentElement, document.querySelector(".answers")].flatMap(
    (box) => [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth]
)"""


@pytest.mark.parametrize(
    ("game", "picks"), [("Last Odyssey", ("Mind", "Easy")), ("WARPS", ("Strength", "Hard"))]
)
def test_the_party_tries_one_thing_in_four_taps(page, game, picks):
    tap(open_app(page), game, "Sample party", "Everyone", *picks, "Roll")
    expect(page.get_by_test_id("result").get_by_test_id("verdict")).to_have_count(4)
    for width, height in ((820, 1180), (390, 844), (1180, 820)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERFLOW) == [0, 0, 0, 0]
    tap(page, "Undo")
    expect_rolls(page, 0)


def test_a_tile_that_waits_for_its_roll_is_centred_like_the_others(page):
    tap(open_app(page), "WARPS", "Sample party", "Everyone", "Strength", "Roll")
    # Only a table leaves one waiting. It is no button, so it gets none of a button's styles.
    page.locator(".answers").evaluate(
        """list => list.insertAdjacentHTML("beforeend", `<li class="answer awaited">
            <span class="whole"><strong>Bo</strong> <small>waiting</small></span></li>`)"""
    )
    tile, name, note = (page.locator(f".awaited {part}").bounding_box() for part in ("", "strong", "small"))
    for part in (name, note):
        assert part["x"] + part["width"] / 2 == pytest.approx(tile["x"] + tile["width"] / 2, abs=1)
    middle = (name["y"] + note["y"] + note["height"]) / 2
    assert middle == pytest.approx(tile["y"] + tile["height"] / 2, abs=1)
