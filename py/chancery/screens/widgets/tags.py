"""htpy's elements, made to give their HTML at once.

htpy writes the tags and their attributes. Left to walk a whole tree, it would take half of a tap's Python.
Never put a `Tag` inside one of htpy's own elements, which would call it without end.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

import htpy
from htpy import Attribute, BaseElement, Node
from markupsafe import Markup, escape


def html_of(node: Node) -> str:
    """Text is escaped, and finished parts are joined. None, True and False write nothing."""
    if type(node) is Markup:
        return node
    if node is None or type(node) is bool:
        return ""
    if type(node) is list or (not isinstance(node, (str, Tag)) and isinstance(node, Iterable)):
        return "".join([child if type(child) is Markup else html_of(child) for child in node])
    return escape(node)


def rendered(node: Node) -> Markup:
    return node if type(node) is Markup else Markup(html_of(node))


class Tag:
    """An element, used as htpy's is: `li(".answer", id=name)[children]`."""

    def __init__(self, element: BaseElement) -> None:
        self._element = element
        self._opening, *closing = element.iter_chunks()
        self._closing = "".join(closing)

    def __call__(self, selector: str = "", /, **attributes: Attribute) -> "Tag":
        # A list of classes cannot be a key.
        is_hashable = not isinstance(attributes.get("class_"), list | dict)
        return (_remembered if is_hashable else Tag._with)(self, selector, **attributes)

    def __getitem__(self, children: Node) -> Markup:
        return Markup("".join([self._opening, html_of(children), self._closing]))

    def __html__(self) -> str:
        return self._opening + self._closing

    def _with(self, selector: str, /, **attributes: Attribute) -> "Tag":
        return Tag(self._element(selector, **attributes))


# Typed, because True equals 1 and they are written differently.
_remembered: Callable[..., Tag] = lru_cache(maxsize=2048, typed=True)(Tag._with)

a = Tag(htpy.a)
article = Tag(htpy.article)
body = Tag(htpy.body)
button_element = Tag(htpy.button)
circle = Tag(htpy.circle)
dd = Tag(htpy.dd)
dialog_element = Tag(htpy.dialog)
div = Tag(htpy.div)
dl = Tag(htpy.dl)
dt = Tag(htpy.dt)
h1 = Tag(htpy.h1)
h2 = Tag(htpy.h2)
h3 = Tag(htpy.h3)
h4 = Tag(htpy.h4)
head = Tag(htpy.head)
header = Tag(htpy.header)
iframe = Tag(htpy.iframe)
input = Tag(htpy.input)
kbd = Tag(htpy.kbd)
label = Tag(htpy.label)
li = Tag(htpy.li)
link = Tag(htpy.link)
main = Tag(htpy.main)
meta = Tag(htpy.meta)
meter = Tag(htpy.meter)
nav = Tag(htpy.nav)
ol = Tag(htpy.ol)
output = Tag(htpy.output)
p = Tag(htpy.p)
path = Tag(htpy.path)
progress = Tag(htpy.progress)
rect = Tag(htpy.rect)
section = Tag(htpy.section)
small = Tag(htpy.small)
span = Tag(htpy.span)
strong = Tag(htpy.strong)
svg = Tag(htpy.svg)
table = Tag(htpy.table)
tbody = Tag(htpy.tbody)
td = Tag(htpy.td)
template_element = Tag(htpy.template)
text = Tag(htpy.text)
textarea = Tag(htpy.textarea)
th = Tag(htpy.th)
thead = Tag(htpy.thead)
title = Tag(htpy.title)
tr = Tag(htpy.tr)
ul = Tag(htpy.ul)
