"""Everything on this device: its campaigns, and the notes that belong to it and never enter a log."""

import json
import re
from typing import Any

from chancery.campaign import pieces
from chancery.campaign.archive import prefix_of
from chancery.campaign.campaign import Campaign, game_of
from chancery.campaign.events import token
from chancery.campaign.shapes import read
from chancery.campaign.storage import PREFIX, Storage
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES

CAMPAIGN_ID = rf"(?:{'|'.join(GAMES)})\.[a-z0-9]{{12}}"
_NOTES = f"{PREFIX}device:"


class Shelf:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        # Campaigns stay open for the life of the page, since storage may not have taken all of one.
        self.opened: dict[str, Campaign] = {}
        self._unsaved: dict[str, str] = {}
        self._device, self.tab = token(5), token(5)

    def note(self, name: str, shape: Any, default: Any = None) -> Any:
        text = self._unsaved.get(name) or self.storage.get(_NOTES + name)
        try:
            return read(shape, json.loads(pieces.unwrap(text))) if text else default
        except ChanceryError:
            return default

    def write_note(self, name: str, value: Any) -> None:
        text, before = pieces.wrap(pieces.to_json(value)), self.storage.get(_NOTES + name)
        self._unsaved.pop(name, None)
        if text != before and (pieces.is_too_new(before or "") or not self.storage.set(_NOTES + name, text)):
            self._unsaved[name] = text

    def notes_under(self, prefix: str) -> set[str]:
        """The rest of the name of each note whose name starts like this."""
        names = [*self._unsaved, *(key.removeprefix(_NOTES) for key in self.storage.keys(_NOTES + prefix))]
        return {name.removeprefix(prefix) for name in names if name.startswith(prefix)}

    def seated(self) -> list[str]:
        """The campaigns that are shared at a table."""
        return re.findall(f"^({CAMPAIGN_ID}):table$", "\n".join(sorted(self.notes_under(""))), re.M)

    def is_at_table(self, campaign_id: str) -> bool:
        return self.note(f"{campaign_id}:table", dict) is not None

    def drop_note(self, name: str) -> None:
        self._unsaved.pop(name, None)
        self.storage.remove(_NOTES + name)

    @property
    def device(self) -> str:
        return str(self.note("id", str, self._device))

    def writer(self) -> str:
        """Names this device and tab in an event's id. The device gets its name at its first event."""
        device = self.device
        self.write_note("id", device)
        return device + self.tab

    def campaigns(self, game: str = "") -> list[str]:
        """The ids of the campaigns that hold anything, the most recently played first."""
        keys = "\n".join(self.storage.keys(f"{PREFIX}campaign:{game}"))
        played = dict(sorted(re.findall(rf"^{PREFIX}campaign:({CAMPAIGN_ID}):(?:\w+:(\d+))?", keys, re.M)))
        # A table that was just joined has sent nothing yet.
        for campaign_id in self.seated():
            if game in ("", game_of(campaign_id)):
                played.setdefault(campaign_id, "")
        for campaign in self.opened.values():
            if not campaign.is_blank and game in ("", campaign.game):
                played[campaign.id] = campaign.ledger.latest
        return sorted(played, key=lambda campaign_id: (played[campaign_id], campaign_id), reverse=True)

    def open(self, campaign_id: str) -> Campaign:
        if campaign_id in self.opened:
            self.opened[campaign_id].refresh()
        else:
            self.opened[campaign_id] = Campaign(self.storage, campaign_id)
        return self.opened[campaign_id]

    def create(self, game: str) -> Campaign:
        """Nothing is stored until the campaign's first event."""
        return self.open(f"{game}.{token(12)}")

    def latest(self, game: str = "") -> Campaign | None:
        """The campaign last chosen on this device, of one game or of any."""
        stored = self.campaigns(game)
        chosen = [one for one in self.note("chosen", list[str], []) if one in stored]
        return self.open([*chosen, *stored][0]) if stored else None

    def for_game(self, game: str) -> Campaign:
        return self.latest(game) or self.create(game)

    def choose(self, campaign: Campaign) -> None:
        others = [one for one in self.note("chosen", list[str], []) if one != campaign.id]
        self.write_note("chosen", [campaign.id, *others][:20])
        self.write_note(f"{campaign.id}:name", campaign.name)
        self.drop_note(f"deleted:{campaign.id}")

    def name_of(self, campaign_id: str) -> str:
        if campaign_id in self.opened:
            return self.opened[campaign_id].name
        return str(self.note(f"{campaign_id}:name", str, f"{GAMES[game_of(campaign_id)].name} campaign"))

    def remove(self, campaign_id: str) -> None:
        for key in self.storage.keys(prefix_of(campaign_id)):
            self.storage.remove(key)
        for name in self.notes_under(f"{campaign_id}:"):
            self.drop_note(f"{campaign_id}:{name}")
        self.opened.pop(campaign_id, None)

    def delete(self, campaign_id: str) -> None:
        # Another tab would otherwise take this for a wipe, and save its copy again.
        self.write_note(f"deleted:{campaign_id}", True)
        self.remove(campaign_id)

    def was_deleted(self, campaign_id: str) -> bool:
        return bool(self.note(f"deleted:{campaign_id}", bool))
