"""Line icons on a 24-unit grid."""

from functools import cache

from markupsafe import Markup

from chancery.screens.widgets.tags import path, svg

_RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18"
_PATHS = {
    "die": "M12 2.5l9 8.5-9 10.5L3 11zM12 2.5L7 13l5 3 5-3zM3 11l4 2M21 11l-4 2M12 16v5.5",
    "dice": "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 17l4-1M21 17l-4-1",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "night": "M20 14.5A8.5 8.5 0 0 1 9.5 4A8.5 8.5 0 1 0 20 14.5z",
    "log": "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
    "book": "M12 7C10 5 7 4.5 3 5v13.5c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 2v13",
    "reference": "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3",
    "table": "M9 5a3 3 0 1 0 0 6a3 3 0 0 0 0-6M3 20c0-7 12-7 12 0M16 5c4 1 4 5 0 6M18 15c2 1 3 3 3 5",
    "more": "M4 7h16M4 12h16M4 17h16",
    "success": "M4.5 12.5l5 5L19.5 7",
    "failure": "M6 6l12 12M18 6L6 18",
    "tie": "M5 9h14M5 15h14",
    "open": "M5 12h.01M12 12h.01M19 12h.01",
    "none": "M5 5h14v14H5zM12 12h.01",
    "fortune": "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "undo": "M8 5L4 9l4 4M4 9h10.5a5.5 5.5 0 0 1 0 11H9",
    "edit": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "keypad": "M5 5h14v14H5zM9 9h.01M15 9h.01M12 12h.01M9 15h.01M15 15h.01",
    "share": "M12 15V3.5M8 7l4-4 4 4M7 11H5v9h14v-9h-2",
    "save": "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
    "lock": "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
    "warning": "M12 4l9.5 16h-19zM12 10v4.5M12 17.5h.01",
    "down": "M6 9.5l6 6 6-6",
    "erase": "M9 5h12v14H9l-6-7zM12.5 9.5l5 5M17.5 9.5l-5 5",
    "search": "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
    "call": "M6 16.5V11a6 6 0 0 1 12 0v5.5l1.5 1.5h-15zM10.5 21h3",
    "barred": f"{_RING}M5.7 5.7l12.6 12.6",
    "help": f"{_RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 1-1 1.7M12 17h.01",
    "dots": "M5 12h.01M12 12h.01M19 12h.01",
    "adjust": "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4",
    "note": "M12 12h.01",
}


@cache
def icon(name: str) -> Markup:
    return svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[path(d=_PATHS[name])]
