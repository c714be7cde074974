"""The GM's own challenges: making one up on the spot, and the page of those that were saved."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.events import token
from chancery.campaign.schema import without_empty
from chancery.campaign.text import NAME_LENGTH, clean, named
from chancery.campaign.warps import draft as drafts
from chancery.campaign.warps import prepared
from chancery.campaign.warps.check import Contest, Goal, Need, Simulated, usual_check
from chancery.campaign.warps.prepared import CHALLENGES, RETIRE, SAVE_CHALLENGE, Retirement, SavedChallenge
from chancery.campaign.warps.terms import (
    BAND_STARTS,
    NEEDS,
    CustomBand,
    CustomChallenge,
    CustomKind,
    band_of,
    custom_band,
    custom_challenge,
)
from chancery.rules.dice import VERDICTS, Outcome
from chancery.rules.warps import MAX_BANDS, PLAIN_BANDS, Band, Kind, convert_bands
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog, Page
from chancery.screens.core.links import whole_number
from chancery.screens.core.wording import counted
from chancery.screens.warps import book, picks
from chancery.screens.warps.controls import check_field
from chancery.screens.warps.roller import draft_of, set_draft
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import sets, text_field
from chancery.screens.widgets.parts import aside, button, labelled
from chancery.screens.widgets.tags import div, li

# Each kind's name, and what the number that starts a band counts.
_KINDS: dict[CustomKind, tuple[str, str]] = {
    "flat": ("Difficulty", "successes over the need: 0 meets it, and −1 is one short"),
    "contest": ("Contest", "the margin: 1 wins, and 0 ties"),
    "cumulative": ("Cumulative", "the total over the goal at the end: 0 reaches it"),
    "graded": ("By successes", "the successes rolled"),
    "comparison": ("Best roll", "the best roll’s lead: 0 is shared, and −1 means nobody met the need"),
}
# What the challenge's one number is, for the kinds that have one.
_NUMBERS: dict[CustomKind, str] = {
    "flat": "Successes needed",
    "comparison": "Successes needed",
    "cumulative": "Goal",
}


@dataclass
class ChallengesPage(Page):
    needs_campaign = True

    page: int = 0

    def draw(self, app: App) -> Node:
        saved = prepared.challenges(app.state)
        return book.card(
            f"{counted(len(saved), 'challenge')} of your own",
            button("New challenge", on(_edit, ""), "primary", picture="plus"),
            saved,
            _row,
            self.field(lambda form: form.page),
            "Make one here, and it stands beside the listed ones on the roller.",
        )


def _row(saved: SavedChallenge) -> Node:
    custom, key = saved["own"], saved["key"]
    gist = " · ".join(filter(None, [custom.get("check"), _KINDS[custom["kind"]][0], custom.get("expertise")]))
    return li[
        button(custom["name"], on(_edit, key), "choice quiet", note=gist),
        button("Roll", on(picks.saved, key), picture="die", name=f"Roll: {custom['name']}"),
    ]


@action
def make(app: App) -> None:
    """Begin a challenge from what is on the roller."""
    check = draft_of(app).check
    custom = CustomChallenge(
        name=check.task[:NAME_LENGTH], kind="flat", check=check.stats, expertise=check.expertise
    )
    match check.opposition:
        case Contest():
            custom["kind"] = "contest"
        case Goal(total=total):
            custom["kind"], custom["need"] = "cumulative", total or 0
        case Need(successes=need) | Simulated(successes=need):
            custom["need"] = need or 0
    _open(app, "", custom)


@action
def _edit(app: App, key: str) -> None:
    saved = CHALLENGES.get(app.state, key)
    _open(app, key, saved["own"] if saved else CustomChallenge(name="", kind="flat"))


def _open(app: App, key: str, custom: CustomChallenge) -> None:
    app.open(
        ChallengeDialog(
            key,
            custom["name"],
            custom["kind"],
            custom.get("check", ""),
            custom.get("opposing", ""),
            str(custom.get("need") or ""),
            custom.get("expertise", ""),
            [BandForm.of(band_of(band)) for band in custom.get("bands", ())],
        )
    )
    if not custom["name"]:
        app.host.focus("field-name")


@dataclass
class BandForm:
    """One outcome as it is being typed."""

    least: str = ""
    outcome: Outcome = Outcome.SUCCESS
    name: str = ""
    text: str = ""

    @classmethod
    def of(cls, band: Band) -> "BandForm":
        return cls("" if band.least is None else str(band.least), band.outcome, band.name, band.text)

    def band(self) -> Band:
        what = f"“From” for {self.name.strip() or 'an outcome'}"
        least = whole_number(self.least, what, BAND_STARTS) if self.least.strip() else None
        return Band(least, self.outcome, self.name, self.text)

    def read(self) -> CustomBand:
        name, text = named(self.name, "An outcome’s name"), clean(self.text, "What happens")
        return custom_band(name, self.outcome.value, self.band().least, text)


@dataclass
class ChallengeDialog(Dialog):
    # Empty for a new challenge.
    key: str
    name: str
    kind: CustomKind
    check: str
    opposing: str
    need: str
    expertise: str
    bands: list[BandForm]

    def draw(self, app: App) -> Node:
        kinds = [
            button(name, on(self.decide_by, kind), pressed=kind == self.kind)
            for kind, (name, _) in _KINDS.items()
        ]
        usual = str(custom_challenge(CustomChallenge(name="Any", kind=self.kind)).need)
        add_band = button(
            "Add an outcome" if self.bands else "Write your own outcomes", on(self.add_band), picture="plus"
        )
        body = [
            text_field("Name", self.field(lambda form: form.name)),
            check_field("Check", self.field(lambda form: form.check)),
            labelled("Decided by", "chips", kinds),
            self.kind == "contest"
            and check_field("The opponent’s check, if it differs", self.field(lambda form: form.opposing)),
            div(".band")[
                self.kind in _NUMBERS
                and text_field(
                    _NUMBERS[self.kind], self.field(lambda form: form.need), hint=usual, mode="numeric"
                ),
                text_field("Expertise", self.field(lambda form: form.expertise), hint="None needed"),
            ],
            bool(self.bands)
            and aside(f"“From” counts {_KINDS[self.kind][1]}. Leave it empty for the worst outcome."),
            [self._band(place) for place in range(len(self.bands))],
            len(self.bands) < MAX_BANDS and div(".row")[add_band],
        ]
        buttons = [
            button("Retire", on(self.retire), "danger", once=True)
            if self.key
            else button("Use once", on(self.use), once=True),
            button("Save", on(self.save), "primary", once=True),
        ]
        return dialog_frame(app, "Edit challenge" if self.key else "Your own challenge", body, buttons)

    def _band(self, place: int) -> Node:
        number, outcome = place + 1, self.field(lambda form: form.bands[place].outcome)
        following = VERDICTS[(VERDICTS.index(outcome.value) + 1) % len(VERDICTS)]
        return div(".band.outcome", role="group", aria_label=f"Outcome {number}")[
            text_field("From", self.field(lambda form: form.bands[place].least), hint="Rest"),
            text_field(f"Outcome {number}", self.field(lambda form: form.bands[place].name)),
            text_field("What happens", self.field(lambda form: form.bands[place].text), hint="Optional"),
            button(
                outcome.value.title(),
                sets(outcome, following),
                picture=outcome.value.value,
                name=f"Outcome {number} counts as {outcome.value}: change",
            ),
            button("", on(self.drop_band, place), "quiet", picture="erase", name=f"Remove outcome {number}"),
        ]

    @action
    def decide_by(self, app: App, kind: CustomKind) -> None:
        """Each kind counts something else, so the outcomes are numbered afresh."""
        if self.bands and kind != self.kind:
            bands = convert_bands([form.band() for form in self.bands], Kind(self.kind), Kind(kind))
            self.bands = [BandForm.of(band) for band in bands]
        if _NUMBERS.get(kind) != _NUMBERS.get(self.kind):
            self.need = ""
        self.kind = kind

    @action
    def add_band(self, app: App) -> None:
        """The first tap lays out the plain outcomes to edit."""
        self.bands += [BandForm()] if self.bands else map(BandForm.of, PLAIN_BANDS[Kind(self.kind)])

    @action
    def drop_band(self, app: App, place: int) -> None:
        del self.bands[place : place + 1]

    def read(self) -> CustomChallenge:
        has_need = self.kind in _NUMBERS and self.need.strip()
        custom = CustomChallenge(
            name=named(self.name, "A challenge’s name"),
            kind=self.kind,
            check=self.check,
            opposing=self.opposing if self.kind == "contest" else "",
            need=whole_number(self.need, f"“{_NUMBERS[self.kind]}”", NEEDS) if has_need else 0,
            expertise=clean(self.expertise, "The expertise", NAME_LENGTH),
            bands=[form.read() for form in self.bands],
        )
        custom = without_empty(custom)
        custom_challenge(custom)
        return custom

    @action
    def use(self, app: App) -> None:
        _put_on_roller(app, self.read())

    @action
    def save(self, app: App) -> None:
        custom, before = self.read(), CHALLENGES.get(app.state, self.key)
        prepared.require_unused_challenge_name(app.state, custom["name"], self.key)
        app.record(SAVE_CHALLENGE, SavedChallenge(key=self.key or token(6), own=custom))
        app.close()
        draft = draft_of(app)
        if app.link.path == "roll":
            _put_on_roller(app, custom)
        elif before and before["own"] == draft.check.custom:
            set_draft(app, drafts.with_challenge(draft, usual_check(custom=custom)))

    @action
    def retire(self, app: App) -> None:
        if saved := CHALLENGES.get(app.state, self.key):
            app.record(RETIRE, Retirement(key=self.key, name=saved["own"]["name"]))
        app.close()


def _put_on_roller(app: App, custom: CustomChallenge) -> None:
    """The dialog began from the roller's task, need and expertise, and now has the last word on them."""
    draft = draft_of(app)
    if draft.check.task.strip() == custom["name"]:
        draft = drafts.with_task(draft, "")
    if not isinstance(draft.check.opposition, Contest):
        draft = drafts.with_number(draft, None)
    set_draft(app, drafts.with_expertise(draft, ""))
    picks.begin(app, usual_check(custom=custom))
