"""Starting and joining a table in a browser."""

from urllib.parse import parse_qs

from tests.e2e.playing import choose, go
from tests.e2e.support import wait_ready


def start_table(gm, relay):
    """Returns the invite link."""
    go(gm, "table")
    gm.get_by_test_id("relay-url").fill(relay.address)
    gm.get_by_test_id("start-table").tap()
    invite = gm.get_by_test_id("invite-link").input_value()
    go(gm, "roll")
    return invite


def join_table(page, invite, name=None):
    page.goto(invite)
    wait_ready(page).get_by_test_id("join-table").tap()
    if name:
        choose(page, name)
    return page


def topic_of(invite):
    return parse_qs(invite.partition("?")[2])["topic"][0]
