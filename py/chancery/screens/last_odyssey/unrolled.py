"""The results that are no challenge's roll, Scenes and Lore: in words, and on the result panel."""

from htpy import Node

from chancery.campaign.events import Entry
from chancery.campaign.last_odyssey.investigations import QUESTION_SIDES
from chancery.campaign.last_odyssey.lore import LORE, Lore
from chancery.campaign.last_odyssey.scenes import AT_THE_LIMIT, SCENE, PlayedScene, scene_of
from chancery.campaign.party import name_of
from chancery.campaign.state import State
from chancery.rules.last_odyssey import ANIMA, changes_for_good
from chancery.screens.core.app import App
from chancery.screens.core.game import Description, Shown
from chancery.screens.core.wording import counted
from chancery.screens.widgets.dice import d10, die
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.tags import div


def _describe(state: State, entry: Entry) -> Description:
    event = entry.event
    return _scene(state, event.id, event.data) if SCENE.matches(event) else _lore(LORE.data_of(event))


def _scene(state: State, event_id: str, played: PlayedScene) -> Description:
    gains, face = scene_of(played).gains, played.get("face")
    full = AT_THE_LIMIT.get(state, event_id) or ()
    earned = ", ".join(
        f"{name_of(state, character)} {f'up to {ANIMA[-1]}' if character in full else f'+{gain}'}"
        for character, gain in gains.items()
    )
    verdict = (
        "Anima earned"
        if face is None
        else "A lasting change"
        if changes_for_good(face)
        else "No lasting change"
    )
    return Description(
        ": ".join(filter(None, ["Scene", played.get("stake")])),
        f"Anima: {earned}" if face is None else f"Anima: {earned} · d10: {face}",
        tuple(gains),
        "none",
        verdict,
        () if face is None else (face,),
        played.get("typed", False),
    )


def _lore(passed: Lore) -> Description:
    faces = tuple(passed.get("questions", ()))
    if faces:
        title, verdict = (
            ": ".join(filter(None, ["Investigation", passed.get("goal")])),
            counted(sum(faces), "question"),
        )
    else:
        title, verdict = passed.get("task", "A challenge"), "Passed by Lore"
    return Description(
        f"{title} ({passed['obstacle']})" if "obstacle" in passed else title,
        " · ".join(
            filter(None, [passed.get("lore"), "by Lore, with no d10" if faces else "no roll, no Anima"])
        ),
        (passed.get("character", ""),),
        passed["outcome"],
        verdict,
        faces,
        passed.get("typed", False),
        sides=(QUESTION_SIDES,) * len(faces),
    )


def _dice(app: App, entry: Entry) -> Node:
    event = entry.event
    if SCENE.matches(event):
        face = event.data.get("face")
        return d10(face, changes_for_good(face)) if face else div(".emblem")[icon("fortune")]
    if faces := LORE.data_of(event).get("questions"):
        return div(".plain-dice.pair")[[die(QUESTION_SIDES, face) for face in faces]]
    return div(".emblem")[icon("book")]


SHOWN = Shown((SCENE.name, LORE.name), _describe, _dice)
