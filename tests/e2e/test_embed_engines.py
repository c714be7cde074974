"""The one-line script in Firefox and WebKitGTK, whose frames and storage differ from Chromium’s."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.e2e.embedding import PLAIN
from tests.e2e.test_engines import find, firefox, webkit


def frame_in(driver, roller):
    script = "return arguments[0].shadowRoot.querySelector('iframe')"
    return WebDriverWait(driver, 10, 0.1).until(lambda _: driver.execute_script(script, roller))


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_two_rollers_on_another_site_share_one_python(engine, site_url, host_page):
    links = "".join(f'<p><a href="{site_url}{PLAIN}&goal={goal}">{goal}</a></p>' for goal in "ab")
    with engine() as driver:
        driver.set_window_size(1180, 900)
        driver.get(host_page(f'<script src="{site_url}embed.js"></script>{links}'))
        for rolls, roller in enumerate(driver.find_elements(By.TAG_NAME, "chancery-roll"), 1):
            driver.switch_to.frame(frame_in(driver, roller))
            find(driver, "[data-embed='1'] [data-testid=roll]").click()
            find(driver, f"[data-testid=log][data-count='{rolls}']")
            assert find(driver, "[data-testid=carry]").text == "Carry them over"
            assert not driver.execute_script("return Symbol.for('@pyscript/core') in globalThis")
            driver.switch_to.default_content()
        assert rolls == 2
