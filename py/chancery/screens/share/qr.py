"""A QR code, as a picture in the page."""

from urllib.parse import urlsplit

from htpy import Node
from markupsafe import Markup

from chancery.screens.widgets.parts import aside, cached_html
from chancery.screens.widgets.tags import div

# Past this the squares grow too small for a tablet's camera to read from another screen.
_LONGEST = 1200


@cached_html
def qr_code(address: str, label: str) -> Node:
    if len(address) > _LONGEST:
        return aside("This link is too long for a QR code. Send it as text.")
    import segno

    # Trying all eight masks would take a slow tablet a second, and any of them scans.
    code = segno.make_qr(address, error="L", mask=2, encoding="utf-8")
    picture = code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None)
    return div(".qr", role="img", aria_label=label)[Markup(picture)]


def reach_of(address: str) -> Node:
    is_local = urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")
    return is_local and aside(
        "This address works on this computer only. For tablets, serve with “--network”, and open the "
        "address that it prints."
    )
