"""The screens' elements must write what htpy's own would."""

from random import Random

import htpy
import pytest
from markupsafe import Markup

from chancery.screens.widgets import tags

TEXTS = ("", "plain", "<b>&\"'", Markup("<i>safe</i>"), None, False, True, 0, 7)
ATTRIBUTES = (
    {},
    {"hidden": True},
    {"hidden": 1},
    {"title": "<\"'&>"},
    {"title": Markup("<\"'&>")},
    {"class_": ["one", {"two": True, "three": False}], "data_do": None},
)


def tree(library, luck, depth=0):
    if depth == 4 or luck.random() < 0.3:
        return luck.choice(TEXTS)
    children = [tree(library, luck, depth + 1) for _ in range(luck.randrange(4))]
    selector, attributes = luck.choice(["", ".a.b", "#c.d"]), luck.choice(ATTRIBUTES)
    match luck.randrange(5):
        case 0:
            return luck.choice([list, tuple, iter])(children)
        case 1:
            return getattr(library, luck.choice(["input", "span"]))(selector, **attributes)
        case 2:
            return library.p[children]
    return library.div(selector, **attributes)[tuple(children)]


@pytest.mark.parametrize("seed", range(5))
def test_any_tree_gives_htpys_html(seed):
    ours, theirs = Random(seed), Random(seed)
    for _ in range(100):
        assert tags.html_of(tree(tags, ours)) == str(htpy.fragment[tree(htpy, theirs)])
