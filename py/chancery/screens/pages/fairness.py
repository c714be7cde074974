"""Are my dice fair? The faces rolled, beside what fair dice would give."""

from collections import Counter
from dataclasses import dataclass, field

from htpy import Node

from chancery.campaign.campaign import Campaign, Progress
from chancery.rules.fairness import FEWEST_PER_FACE, luck_needed
from chancery.rules.games import GAMES
from chancery.screens.core.app import App, Page
from chancery.screens.core.wording import counted
from chancery.screens.history.describe import describer
from chancery.screens.widgets.parts import aside, cached_html, working
from chancery.screens.widgets.tags import div, h2, meter, p, section, table, tbody, td, th, thead, tr

_COUNTING = "Counting faces"


@dataclass
class FairnessPage(Page):
    """A count of every face thrown, an opponent's and a reroll's too."""

    needs_campaign = True

    # How often each face came up, on Chancery's dice and on real ones.
    rolled: Counter[int] = field(default_factory=Counter, init=False)
    typed: Counter[int] = field(default_factory=Counter, init=False)
    # The version of the campaign that the counts are of, or will be once counting ends.
    counted_at: object = field(default=None, init=False)

    def arrive(self, app: App) -> None:
        self.rolled, self.typed, self.counted_at = Counter(), Counter(), None

    def refresh(self, app: App) -> None:
        # A count that is under way ends first, or a busy table would never let it.
        if self.counted_at != app.campaign.version and not app.jobs.find(_COUNTING):
            self.counted_at = app.campaign.version
            app.jobs.start(_COUNTING, self._count(app.campaign), blocks=False)

    def _count(self, campaign: Campaign) -> Progress:
        rolled, typed, describe = Counter[int](), Counter[int](), describer(campaign)
        sides = GAMES[campaign.game].sides
        # An undone roll was still thrown, and leaving it out would skew the count.
        for number, entry in enumerate(campaign.history(), 1):
            # A follow-up's dice are counted at its own entry.
            description = describe(entry._replace(follow_ups=()) if entry.follow_ups else entry)
            faces = description.all_faces or description.faces
            if description.sides:
                faces = tuple(
                    face for face, size in zip(faces, description.sides, strict=True) if size == sides
                )
            (typed if description.typed else rolled).update(faces)
            if number % 25 == 0:
                yield min(1.0, number / max(campaign.held, 1))
        self.rolled, self.typed = rolled, typed

    def draw(self, app: App) -> Node:
        if (counting := app.jobs.find(_COUNTING)) and not self.rolled and not self.typed:
            return section(".card.narrow")[h2["Are my dice fair?"], working(counting)]
        faces = range(1, GAMES[app.campaign.game].sides + 1)
        return div(".pair")[
            _tally("Chancery’s dice", tuple(self.rolled[face] for face in faces)),
            _tally("Your real dice", tuple(self.typed[face] for face in faces)),
        ]


@cached_html
def _tally(title: str, counts: tuple[int, ...]) -> Node:
    luck, expected = luck_needed(counts), sum(counts) / len(counts)
    if luck is None:
        verdict = f"Too few to tell. Come back after {FEWEST_PER_FACE * len(counts)}."
    elif luck < 0.01:
        verdict = "These look uneven: fair dice stray this far less than 1 time in 100."
    else:
        verdict = f"Nothing odd: fair dice stray this far about {round(luck * 100)} times in 100."
    rows = [
        tr[
            th(scope="row")[face],
            td[count],
            td(".bar")[meter(value=count, max=max(*counts, 1), aria_hidden="true")],
        ]
        for face, count in enumerate(counts, 1)
    ]
    return section(".card")[
        h2[title],
        p[f"{counted(sum(counts), 'face')} thrown. {verdict}"],
        any(counts)
        and [
            table[thead[tr[th(scope="col")["Face"], th(scope="col", colspan=2)["Times"]]], tbody[rows]],
            aside(f"Fair dice would show each face about {expected:,.1f} times."),
        ],
    ]
