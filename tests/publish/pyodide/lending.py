"""Lends pytest the modules that the site does not ship, and fails the app if it uses one of them."""

import builtins
import os
import sys
import zipimport
from importlib.machinery import PathFinder

# The site ships hollow stand-ins for these.
NEEDED_WHOLE = {"_colorize", "logging", "socket", "subprocess", "urllib.request"}
lent, missed = set(), set()
plain_import = builtins.__import__


class Lender:
    @staticmethod
    def find_spec(name, path, target=None):
        if name not in NEEDED_WHOLE and (spec := PathFinder.find_spec(name, path)):
            is_shipped = spec.origin and spec.origin.startswith(("/lib/python314.zip", "/lib/chancery.zip"))
        else:
            folder = "/".join(["/lib/whole.zip", *name.split(".")[:-1]])
            spec, is_shipped = zipimport.zipimporter(folder).find_spec(name), False
        if spec and not is_shipped:
            lent.add(name)
        return spec


def is_called_by_the_app(frame):
    """Whether only shipped code, whose file names are relative, stands between the app and this frame."""
    while frame and not frame.f_code.co_filename.startswith("/"):
        if frame.f_code.co_filename.startswith("chancery/"):
            return True
        frame = frame.f_back
    return False


def watched_import(name, globals=None, locals=None, fromlist=(), level=0):
    module = plain_import(name, globals, locals, fromlist, level)
    names = [module.__name__, *(f"{module.__name__}.{item}" for item in fromlist)] if fromlist else [name]
    if lent.intersection(names) and is_called_by_the_app(sys._getframe(1)):
        missed.update(lent.intersection(names))
    return module


def run_tests(arguments):
    sys.meta_path[sys.meta_path.index(PathFinder)] = Lender
    sys.meta_path.append(PathFinder)  # For packages' metadata.
    sys.path.append("/tools")
    for name in NEEDED_WHOLE:
        sys.modules.pop(name, None)
    builtins.__import__ = watched_import
    os.chdir("/checkout")

    import pytest

    plain = ["--capture=sys", "--assert=plain", "-pno:cacheprovider", "-pno:faulthandler", "-opythonpath=."]
    status = pytest.main(["-q", *plain, *arguments])
    if missed:
        print("The app imported modules that the site does not ship:", *sorted(missed))
    return int(status or bool(missed))
