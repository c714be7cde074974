"""The Share dialogs: a challenge, a reference table, a character or a ruling, as a link or a snippet."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urljoin

from htpy import Node

from chancery.campaign.codec import checksum
from chancery.campaign.party import CHARACTERS
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.game import screens_for
from chancery.screens.core.links import fragment_for
from chancery.screens.pages.reference_tables import sections_of
from chancery.screens.share import packed_link, snippets
from chancery.screens.share.qr import qr_code, reach_of
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import options
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div, iframe, label, p, span, textarea

_LINK_TEXTS = {
    "Markdown": snippets.markdown,
    "MediaWiki": snippets.mediawiki,
    "World Anvil": snippets.world_anvil,
    "BBCode": snippets.bbcode,
}
_THEMES = (("", "Follow the reader"), ("light", "Light"), ("dark", "Dark"))
_ADVICE = {
    "Link": "Send the link, or let the table scan the code.",
    "Iframe": "For a page that allows frames. It fits columns from 320 px.",
    "Script": "For a page that allows scripts. One script tag serves every Chancery link on the page: "
    "one alone in its paragraph becomes a roller, and any other a chip that opens one.",
}
_TABLE_WIDTH, _TABLE_HEIGHT = 760, 480


class Shared(NamedTuple):
    """What is shared: a link's text and address, and any snippets that frame the address `embed`."""

    title: str
    text: str
    address: str
    framed: dict[str, str]
    embed: str = ""
    above: Node = None


@dataclass
class ShareDialog(Dialog):
    format: str = "Link"
    theme: str = ""
    # The snippet that was last copied, and whether the browser allowed it.
    copied: tuple[str, bool] = field(default=("", False), init=False)
    # The dialog opens first, since the QR library takes a moment to load.
    wants_code: bool = field(default=False, init=False)
    shows_code: bool = field(default=False, init=False)

    def shared(self, app: App) -> Shared:
        raise NotImplementedError

    def refresh(self, app: App) -> None:
        def show_code() -> None:
            self.shows_code = True

        if not self.wants_code:
            self.wants_code = True
            app.later(show_code, 0.02)

    def draw(self, app: App) -> Node:
        shared = self.shared(app)
        links = {name: write(shared.text, shared.address) for name, write in _LINK_TEXTS.items()}
        forms = {"Link": shared.address, **shared.framed, **links}
        snippet = forms[self.format]
        box = textarea(
            id=f"snippet-{checksum(snippet)}",
            readonly=True,
            rows=6,
            spellcheck="false",
            data_testid="share-text",
        )
        words = [
            label(".field")[span(".caption")[self.format], box[snippet]],
            div(".row")[
                button("Copy", on(self.copy, snippet), "primary"),
                span(".aside", role="status")[self._copy_status(snippet)],
            ],
            self.format in shared.framed and options("Theme", self.field(lambda form: form.theme), _THEMES),
            aside(_ADVICE.get(self.format, "For a wiki or forum that allows only links.")),
            reach_of(shared.address),
        ]
        body = [
            shared.above,
            options("Share as", self.field(lambda form: form.format), [(name, name) for name in forms]),
            div(".sharing")[
                div(".stack")[words], div(".labelled")[span(".caption")["Preview"], self._preview(shared)]
            ],
        ]
        return dialog_frame(app, shared.title, body)

    def _preview(self, shared: Shared) -> Node:
        if self.format in shared.framed:
            # A new id makes a new frame, where a new address would add to the browser's history.
            # The name leaves the page in it without storage, and the sandbox keeps it from opening others.
            return iframe(
                id=f"preview-{checksum(shared.embed)}",
                name="chancery-preview",
                sandbox="allow-scripts allow-same-origin",
                src=shared.embed,
                title=f"Preview: {shared.text}",
            )
        if self.format == "Link":
            return qr_code(shared.address, "QR code of the link") if self.shows_code else div(".qr")
        return p(".sample")[shared.text]

    def _copy_status(self, snippet: str) -> str:
        copied, worked = self.copied
        if copied != snippet:
            return ""
        return "Copied." if worked else "Copying is not allowed here. Select the text instead."

    @action
    def copy(self, app: App, snippet: str) -> None:
        def note(worked: bool) -> None:
            self.copied = snippet, worked

        app.host.copy(snippet, lambda worked: app.perform(lambda: note(worked)))


@dataclass
class ShareChallenge(ShareDialog):
    def shared(self, app: App) -> Shared:
        brief, values = (
            screens_for(app).brief(app),
            {"game": app.campaign.game, **screens_for(app).link_values(app)},
        )
        text, address = f"{brief.title} ({brief.terms})", app.host.address + fragment_for("roll", values)
        theme = {"theme": self.theme} if self.theme else {}
        embed = app.host.address + fragment_for("roll", {**values, "embed": "1", **theme})
        framed = {
            "Iframe": snippets.iframe(text, embed),
            "Script": snippets.script(text, address, self.theme),
        }
        return Shared("Share this challenge", text, address, framed, embed)


@dataclass
class ShareGift(ShareDialog):
    title: str = ""
    fragment: str = ""

    def shared(self, app: App) -> Shared:
        note = aside("Whoever opens this sees what it holds, and chooses whether to keep it.")
        return Shared(f"Share “{self.title}”", self.title, app.host.address + self.fragment, {}, above=note)


@dataclass
class ShareReference(ShareDialog):
    game: str = ""
    # One table's id, or "" for them all.
    part: str = ""

    def shared(self, app: App) -> Shared:
        parts = {"": "Everything"} | {part.id: part.title for part in sections_of(self.game)}
        text = f"{GAMES[self.game].name}: {parts[self.part] if self.part else 'reference'}"
        page = f"{self.game}-{self.part}" if self.part else self.game
        address = urljoin(app.host.address, f"reference/{page}.html")
        embed = f"{address}#{self.theme}" if self.theme else address
        framed = {"Iframe": snippets.iframe(text, embed, _TABLE_WIDTH, _TABLE_HEIGHT)}
        choice = options("Table", self.field(lambda form: form.part), parts.items())
        return Shared("Share the reference", text, address, framed, embed, choice)


@action
def share_challenge(app: App) -> None:
    app.open(ShareChallenge())


@action
def share_character(app: App, character: str) -> None:
    member = CHARACTERS.get(app.state, character)
    if member is None:
        raise ChanceryError("That character is no longer in the campaign.")
    data = {name: value for name, value in member.items() if name not in ("since", "retired")}
    share_gift(app, member["name"], json.dumps([["character", data]]))


@action
def share_gift(app: App, title: str, records: str) -> None:
    """`records` is the JSON of a list of [kind, data] pairs."""
    fragment = packed_link.link_to(app.campaign.game, "gift", json.loads(records))
    app.open(ShareGift(title=title, fragment=fragment))


@action
def share_reference(app: App, game_id: str) -> None:
    app.open(ShareReference(format="Iframe", game=game_id))
