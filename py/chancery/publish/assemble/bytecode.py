"""Works out which modules the app needs, and compiles them into two zips. Runs inside Pyodide, at build time.

It imports only what Pyodide has loaded already, because whatever ends up in `sys.modules` is shipped.
"""

import ast
import encodings.aliases
import importlib
import importlib.util
import io
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

STDLIB = "/lib/python314.zip/"
LIBRARIES = "/libraries/"
CACHE = Path("/cache")
PURE = ("chancery.rules", "chancery.campaign", "chancery.screens")
FROM_JAVASCRIPT = ("js", "pyodide_js", "polyscript", "_pyscript", "jsffi")

# The standard library imports these from C or inside functions, where no scan of the app would find them.
IMPORTED_LATE = ("_ast_unparse", "_strptime", "difflib", "encodings.ascii", "encodings.latin_1", "html")
# Pyodide's start-up tries these and does without them.
OPTIONAL = ("_ssl", "ssl", "bz2", "lzma", "compression")
# segno imports this by way of xml.sax and never calls it. It would bring http and email along.
HOLLOW = "urllib.request"


def pack() -> dict[str, object]:
    sys.path.append(LIBRARIES.rstrip("/"))
    sys.modules[HOLLOW] = ModuleType(HOLLOW)
    own, wanted = _scan()
    outside = sorted(name for name in wanted | set(IMPORTED_LATE) if _load(name))
    stdlib = _loaded_from(STDLIB) | {HOLLOW.replace(".", "/") + ".py": b""}
    # The snapshot may hold whatever keeps no handle on the page.
    pure = [name for name in own if name.startswith(PURE)]
    pure += [name for name in outside if not name.startswith("pyodide")]
    app = _loaded_from(LIBRARIES) | {"/".join(path.parts[2:]): path.read_bytes() for path in own.values()}
    return {"stdlib": _zipped(stdlib), "app": _zipped(app), "pure": pure}


def _modules_in(root: Path) -> dict[str, Path]:
    return {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in sorted(root.glob("*/**/*.py"))
    }


def _scan() -> tuple[dict[str, Path], set[str]]:
    """The app's and PyScript's modules, and what they import. They may need a page, so none is run."""
    known = _modules_in(Path("/py")) | _modules_in(Path("/pyscript"))
    waiting = [name for name in known if name.startswith((*PURE, "chancery.browser"))]
    waiting += ["chancery", "pyscript"]
    own: dict[str, Path] = {}
    wanted: set[str] = set()
    for name in waiting:
        if name in known and name not in own:
            own[name] = known[name]
            waiting.extend(_needs(known[name]))
        elif name.partition(".")[0] not in ("chancery", "pyscript", *FROM_JAVASCRIPT):
            wanted.add(name)
    return own, wanted


def _needs(path: Path) -> Iterator[str]:
    """Every import, however deep in a function, and the codec of every string that names one."""
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                yield module
                yield from (f"{module}.{alias.name}" for alias in names)
            case ast.Constant(str(text)) if 4 < len(text) < 20 and text.isascii():
                codec = text.lower().replace("-", "_")
                if codec.isidentifier():
                    yield "encodings." + encodings.aliases.aliases.get(codec, codec)


def _load(name: str) -> bool:
    """Import a module. False for a name inside a module, as in `from math import comb`."""
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        if "." not in (error.name or ""):
            raise
        return False
    return True


def _loaded_from(root: str) -> dict[str, bytes]:
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    names = [file.removeprefix(root) for file in files if file.startswith(root)]
    folder = zipfile.Path(root.rstrip("/")) if root == STDLIB else Path(root)
    return {
        name: (folder / name).read_bytes()
        for name in names
        if name.partition("/")[0].removesuffix(".py") not in OPTIONAL
    }


def _zipped(sources: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, source in sorted(sources.items()):
            zipped.writestr(zipfile.ZipInfo(name + "c"), _compiled(name, source))
    return archive.getvalue()


def _compiled(name: str, source: bytes) -> bytes:
    cached = CACHE / importlib.util.source_hash(name.encode() + source).hex()
    if not cached.exists():
        # Pyodide reads its own docstrings as it starts.
        code = compile(
            source, name, "exec", dont_inherit=True, optimize=1 if name.startswith("_pyodide") else 2
        )
        cached.write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    return cached.read_bytes()
