"""Puts the site together: bundles from Node, pages from the screens, and the list for offline use."""

import html
import json
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path

import htpy

from chancery.publish.assemble.licences import licences
from chancery.publish.errors import PublishError
from chancery.publish.folder import Site, digest, integrity, read_site
from chancery.publish.link_preview import PICTURE
from chancery.screens import static
from chancery.screens.core.parameters import for_scripts

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[3]
FIRST_SCREEN = re.compile("<!-- first screen -->.*<!-- /first screen -->", re.DOTALL)
# The offline copy does without it, as the full app does.
_EMBED_SNAPSHOT = "app/embed-snapshot-"


def assemble() -> Site:
    with tempfile.TemporaryDirectory() as folder:
        libraries = Path(htpy.__file__).parents[1]
        command = ["node", str(HERE / "bundle.mjs"), folder, str(libraries), json.dumps(for_scripts())]
        bundling = subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, check=False)
        if bundling.returncode:
            raise PublishError("The build failed; the cause is printed above.")
        site = read_site(Path(folder))
    bundled = json.loads(bundling.stdout)
    site["index.html"] = _index(bundled["addresses"]).encode()
    site |= {name: page.encode() for name, page in static.pages().items()}
    site |= {f"icons/{name}": icon for name, icon in read_site(CHECKOUT / "assets/icons").items()}
    site[PICTURE] = (CHECKOUT / "assets" / PICTURE).read_bytes()
    site["manifest.webmanifest"] = (CHECKOUT / "assets/manifest.webmanifest").read_bytes()
    site["licences.txt"] = licences(CHECKOUT / "node_modules", bundled["packages"]).encode()
    return with_offline_list(site) | {".nojekyll": b""}


def _index(addresses: dict[str, str]) -> str:
    """The source page, with each source file's address replaced by that of its build."""
    page = (CHECKOUT / "index.html").read_text(encoding="utf-8")
    config = tomllib.loads((CHECKOUT / "pyscript.toml").read_text(encoding="utf-8"))
    config["interpreter"] = addresses[config["interpreter"]]
    for source, built in (addresses | {"pyscript.toml": json.dumps(config)}).items():
        page = page.replace(f'"{source}"', f'"{html.escape(built)}"')
    page = page.replace('"assets/icons/', '"icons/').replace('data-state="failed"', 'data-state="loading"')
    return FIRST_SCREEN.sub(lambda _: static.first_screen(), page)


def with_offline_list(site: Site) -> Site:
    """Tell the service worker the files. Their digests make it refuse a release that is half uploaded."""
    files = [
        {
            "url": name,
            "revision": None if name.startswith(("app/", "runtime/")) else digest(content)[:12],
            "integrity": integrity(content),
        }
        for name, content in sorted(site.items())
        if name not in ("sw.js", PICTURE) and not name.startswith(_EMBED_SNAPSHOT)
    ]
    return site | {"sw.js": f"const SITE_FILES = {json.dumps(files)};\n".encode() + site["sw.js"]}
