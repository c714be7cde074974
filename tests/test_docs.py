import doctest
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "python.md"


def test_the_python_examples_print_what_the_page_says():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
