"""The unit tests again, in Pyodide, on the very bytecode and cut standard library that the site ships."""

import subprocess
import sysconfig

from tests.hosting import CHECKOUT


def run_in_pyodide(*paths):
    command = ["node", "tests/publish/pyodide/run.mjs", sysconfig.get_path("purelib"), *paths]
    run = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, timeout=1800)
    return run.returncode, run.stdout + run.stderr


def test_the_unit_tests_pass_in_the_shipped_runtime():
    status, output = run_in_pyodide("tests/rules", "tests/campaign", "tests/screens")
    assert status == 0, output


def test_a_module_cut_from_the_runtime_is_noticed():
    status, output = run_in_pyodide("tests/publish/pyodide/cut_module_case.py")
    assert "1 passed" in output
    assert "does not ship: wave" in output
    assert status == 1
