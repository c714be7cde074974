"""The packaging hook that puts the built site into the wheel."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root)
        npm = shutil.which("npm")
        if npm is None:
            sys.exit("Building Chancery from source needs Node 20 or later. Its wheel needs no Node.")
        if not (checkout / "node_modules").exists():
            subprocess.run([npm, "ci", "--omit=dev", "--no-audit", "--no-fund"], cwd=checkout, check=True)
        site = checkout / "build/site"
        command = [sys.executable, "-m", "chancery.publish.assemble", os.fspath(site)]
        subprocess.run(command, cwd=checkout / "py", check=True)
        build_data["force_include"][os.fspath(site)] = "chancery/publish/site"
