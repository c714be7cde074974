"""Run inside Pyodide by test_shipped_runtime.py: app code that needs a module which was cut."""

import wave


def test_passes_only_because_the_module_is_lent():
    app_globals = {}
    exec(compile("import wave", "chancery/example.py", "exec"), app_globals)
    assert app_globals["wave"] is wave
