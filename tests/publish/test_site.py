import gzip
import json
import re

import pytest

from tests.hosting import CHECKOUT, built_site

pytestmark = pytest.mark.needs_build


def test_the_page_allows_no_inline_or_evaluated_script():
    page = built_site()["index.html"].decode()
    assert re.findall(r"'[\w-]+'", re.search(r"script-src [^;]*", page)[0]) == [
        "'self'",
        "'wasm-unsafe-eval'",
    ]
    assert "'unsafe-" not in page
    assert set(re.findall(r"<script[^>]*>(.*?)</script>", page, re.DOTALL)) == {""}


def test_the_runtime_is_much_smaller_than_stock():
    [wasm] = [content for name, content in built_site().items() if name.endswith(".wasm")]
    assert len(wasm) < 0.7 * (CHECKOUT / "node_modules/pyodide/pyodide.asm.wasm").stat().st_size


def test_the_first_screen_waits_for_no_second_round_of_scripts():
    [script] = [content for name, content in built_site().items() if name.startswith("app/page-")]
    assert not re.search(rb'\b(from|import) ?"', script)
    [cipher] = re.findall(rb'import\("\./([^"]+)"\)', script)
    assert f"app/{cipher.decode()}" in built_site()


def test_the_embeds_snapshot_holds_no_path_of_the_machine_that_built_it():
    [snapshot] = [content for name, content in built_site().items() if "embed-snapshot" in name]
    memory = gzip.decompress(snapshot)
    assert b"chancery.screens.embed.page" in memory
    assert f"{CHECKOUT}/".encode() not in memory


def test_third_party_licences_are_shipped():
    notices = built_site()["licences.txt"].decode()
    for name in ("@pyscript/core", "pyodide", "workbox-precaching", "htpy", "MarkupSafe", "segno"):
        assert re.search(rf"^{name} \d.*\n=+\n\n.", notices, re.MULTILINE), name


def test_the_manifest_names_icons_that_exist():
    icons = json.loads(built_site()["manifest.webmanifest"])["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    assert {icon["src"] for icon in icons} <= built_site().keys()


def test_the_locks_name_no_registry():
    assert "://" not in (CHECKOUT / "requirements.lock").read_text()
    assert '"resolved"' not in (CHECKOUT / "package-lock.json").read_text()
