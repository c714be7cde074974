from playwright.sync_api import expect

from tests.e2e.support import open_app


def test_the_app_starts_and_marks_the_moment(page):
    open_app(page)
    assert page.evaluate("performance.getEntriesByName('chancery:ready').length") == 1
    expect(page.locator("#start-progress")).to_be_hidden()
    expect(page.get_by_test_id("problem")).to_have_count(0)
