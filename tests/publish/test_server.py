import gzip
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.hosting import serving

SITE = {"index.html": b"<p>page" * 50, "runtime/python.wasm": b"\0asm", "app/boot.js": b"start()"}


@pytest.fixture(scope="module")
def get():
    with serving(SITE) as url:

        def request(path, headers=(), method="GET"):
            connection = HTTPConnection(urlsplit(url).netloc)
            connection.request(method, path, headers=dict(headers))
            response = connection.getresponse()
            response.body = response.read()
            connection.close()
            return response

        yield request


def test_files_have_their_types_and_may_be_read_from_sandboxed_frames(get):
    assert get("/?from=wiki").body == SITE["index.html"]
    assert get("/runtime/python.wasm").headers["Content-Type"] == "application/wasm"
    assert get("/app/boot.js").headers["Content-Type"].endswith("/javascript")
    assert get("/app/boot.js").headers["Access-Control-Allow-Origin"] == "*"


def test_files_are_compressed_for_browsers_that_ask(get):
    response = get("/", {"Accept-Encoding": "gzip, br"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(response.body) == SITE["index.html"]


def test_the_page_is_checked_at_each_visit_and_the_runtime_never(get):
    page = get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    assert get("/", {"If-None-Match": page.headers["ETag"]}).status == 304
    assert "immutable" in get("/runtime/python.wasm").headers["Cache-Control"]


def test_head_gives_the_size_alone(get):
    response = get("/", method="HEAD")
    assert (response.body, response.headers["Content-Length"]) == (b"", "350")


@pytest.mark.parametrize("path", ["/missing.js", "/app/", "/../pyproject.toml", "/%2e%2e/Makefile"])
def test_anything_outside_the_site_is_not_found(get, path):
    assert get(path).status == 404
