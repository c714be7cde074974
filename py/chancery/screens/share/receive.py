"""What a link brings: shown first, and stored only when the receiver agrees."""

from dataclasses import dataclass, field

from htpy import Node

from chancery.campaign.campaign import Progress
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Page
from chancery.screens.history import effects
from chancery.screens.share import carried_rolls, gift
from chancery.screens.share.offer import Line, Offer, campaign_in_words
from chancery.screens.widgets.fields import page_of
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside, button, link_button
from chancery.screens.widgets.tags import div, h2, li, section, small, span, strong, ul

_LINES_TO_A_PAGE = 8


@dataclass
class ReceivePage(Page):
    number: int = 0
    offer: Offer | None = field(default=None, init=False)
    # How the campaign stood when the offer was worked out.
    basis: object = field(default=None, init=False)

    def arrive(self, app: App) -> None:
        self.number, self.offer = 0, None
        app.link.allow(("game", "gift", "rolls", "format"))
        game_id = app.link.game()
        if not app.open_campaign or app.campaign.game != game_id:
            app.enter(app.store.for_game(game_id))
        self._consider(app)

    def refresh(self, app: App) -> None:
        if self.basis != _basis(app) and not app.jobs.blocking:
            self._consider(app)

    def _consider(self, app: App) -> None:
        def weigh(events: carried_rolls.Events) -> Progress:
            self.offer = yield from carried_rolls.offer(app, events)
            self.basis = _basis(app)

        self.offer, self.basis = None, _basis(app)
        if "rolls" in app.link:
            app.jobs.start("Trying the rolls", weigh(carried_rolls.read(app.campaign, app.link)))
        else:
            self.offer = gift.offer(app, app.link)

    def draw(self, app: App) -> Node:
        offer = self.offer
        if offer is None:
            return section(".card.narrow")[h2["From a link"]]
        lines, turning = page_of(self.field(lambda page: page.number), offer.lines, _LINES_TO_A_PAGE)
        if offer.accept:
            words = f"Nothing is stored until you agree. {offer.destination}"
            agree = button(
                "Add to my campaign", on(self.accept), "primary", testid="receive-confirm", once=True
            )
            buttons = [agree, link_button("No, thanks", "#/", "button quiet")]
        else:
            where = campaign_in_words(app.campaign)
            is_known = not offer.warnings and not app.campaign.is_blank
            words = f"This is already in {where}." if is_known else "There is nothing to add."
            buttons = [link_button("Open the roller", "#/", "button primary")]
        return section(".card.narrow.received")[
            h2[offer.heading],
            bool(lines) and ul(".rows")[map(_line, lines)],
            turning,
            effects.draw(offer.warnings),
            aside(words),
            div(".row")[buttons],
        ]

    @action
    def accept(self, app: App) -> None:
        if self.offer and self.offer.accept:
            self.offer.accept(app)
            app.go("roll")
            app.notice = f"Added to “{app.campaign.name}”."


def _basis(app: App) -> object:
    return app.campaign.version, app.role, app.table is not None


def _line(line: Line) -> Node:
    return li[icon(line.picture), span(".words")[strong[line.title], line.detail and small[line.detail]]]
