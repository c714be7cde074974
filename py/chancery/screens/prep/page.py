"""The page of the GM's book that lists tonight's prep, and adds to it."""

from dataclasses import dataclass, field

from htpy import Node

from chancery.campaign import prep
from chancery.campaign.campaign import Progress
from chancery.campaign.prep import (
    NOTE_LENGTH,
    NOTE_PREP,
    PREPARE,
    REMOVE_PREP,
    Expected,
    Listed,
    Noting,
    Removal,
)
from chancery.campaign.text import clean
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on, on_input
from chancery.screens.core.app import App, Dialog, Page
from chancery.screens.core.game import screens_for
from chancery.screens.core.wording import counted
from chancery.screens.history.log import undo_button
from chancery.screens.prep import offers, pasting
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import page_of, text_field
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div, h2, header, label, li, p, section, span, textarea, ul

_PAGE = 25
_MOST_NAMED = 20


@dataclass
class PrepPage(Page):
    text: str = ""
    number: int = 0
    # Why each line that is still in the box could not be read.
    faults: list[str] = field(default_factory=list, init=False)

    def arrive(self, app: App) -> None:
        self.number = 0
        app.host.fill("prep-text", self.text)

    def draw(self, app: App) -> Node:
        challenges = sorted(prep.listed(app.state), key=lambda challenge: challenge["is_played"])
        shown, turning = page_of(self.field(lambda page: page.number), challenges, _PAGE)
        has_played = any(challenge["is_played"] for challenge in challenges)
        return div(".pair.prep")[
            section(".card")[
                header[h2["Tonight’s prep"], undo_button(app)],
                ul(".rows")[map(_row, shown)]
                if challenges
                else aside("List the challenges that you expect. Each is then one tap away on the roller."),
                turning,
                bool(challenges)
                and div(".row")[
                    has_played and button("Clear the played", on(self.clear, True), once=True),
                    button("Clear all", on(self.clear, False), "quiet", once=True),
                ],
            ],
            self._adding(app),
        ]

    def _adding(self, app: App) -> Node:
        example, unnamed = screens_for(app).prep_example, len(self.faults) - _MOST_NAMED
        box = textarea(
            "#prep-text", rows=7, placeholder=example, data_type=on_input(self.write), data_testid="prep-text"
        )
        return section(".card")[
            h2["Add challenges"],
            label(".field")[span(".caption")["One a line, or a wiki page with Chancery links"], box],
            bool(self.faults)
            and div(".problem", role="alert", data_testid="problem")[
                icon("warning"),
                ul[
                    li[f"{counted(len(self.faults), 'line')} could not be read:"],
                    [li[fault] for fault in self.faults[:_MOST_NAMED]],
                    unnamed > 0 and li[f"And {unnamed:,} more, which are all still in the box."],
                ],
            ],
            div(".row")[
                button("Add to the prep", on(self.add), "primary", picture="plus", once=True),
                button("Add the roller’s check", on(self.add_from_roller), once=True),
            ],
            aside("After “|” comes a private note. Players get only what you roll or call, never a note."),
        ]

    @action
    def write(self, app: App, text: str) -> None:
        self.text = text

    @action
    def add(self, app: App) -> None:
        def work() -> Progress:
            reading = yield from pasting.read(app, self.text)
            if not reading.challenges and not reading.unread:
                raise ChanceryError("Write or paste the challenges first.")
            if reading.challenges:
                _add(app, reading.challenges)
            if reading.passed_over:
                app.notice = (
                    f"{app.notice} Passed over {counted(reading.passed_over, 'line')} of other text.".strip()
                )
            self.text, self.faults = "\n".join(line for line, _ in reading.unread), reading.faults
            app.host.fill("prep-text", self.text)

        app.jobs.start("Reading the prep", work())

    @action
    def add_from_roller(self, app: App) -> None:
        _add(app, [pasting.from_roller(app)])

    @action
    def clear(self, app: App, only_played: bool) -> None:
        keys = [other["key"] for other in prep.listed(app.state) if other["is_played"] or not only_played]
        if keys:
            app.record(REMOVE_PREP, Removal(keys=keys))
        self.number = 0


def _add(app: App, challenges: list[Expected]) -> None:
    event = app.record(PREPARE, prep.preparation_of(app.state, challenges))
    app.notice = f"Prepared {counted(len(event.data['challenges']), 'challenge')}."


def _row(challenge: Listed) -> Node:
    key, title, is_played = challenge["key"], challenge["title"], challenge["is_played"]
    terms = f"Played · {challenge['terms']}" if is_played else challenge["terms"]
    return li(id=f"prep-{key}", class_={"played": is_played})[
        button(
            title, on(offers.take, key), "choice quiet", note=terms, picture="success" if is_played else "die"
        ),
        button("", on(_edit, key), "quiet", picture="edit", name=f"Edit {title}"),
        challenge.get("note") and p(".private")[icon("lock"), span[challenge["note"]]],
    ]


@action
def _edit(app: App, key: str) -> None:
    app.open(NoteDialog(key, offers.challenge_of(app, key).get("note", "")))


@dataclass
class NoteDialog(Dialog):
    """One prepared challenge: its private note, and taking it out."""

    key: str
    note: str

    def draw(self, app: App) -> Node:
        challenge, save = offers.challenge_of(app, self.key), on(self.save)
        body = [
            aside(challenge["terms"]),
            text_field("Private note", self.field(lambda form: form.note), enter=save),
        ]
        buttons = [
            button("Take it out", on(self.remove), "quiet", once=True),
            button("Save", save, "primary", once=True),
        ]
        return dialog_frame(app, challenge["title"], body, buttons)

    @action
    def save(self, app: App) -> None:
        note = clean(self.note, "A note", NOTE_LENGTH)
        if note != offers.challenge_of(app, self.key).get("note", ""):
            app.record(NOTE_PREP, Noting(key=self.key, note=note))
        app.close()

    @action
    def remove(self, app: App) -> None:
        app.record(REMOVE_PREP, Removal(keys=[self.key]))
        app.close()
