"""This device's part in one channel: what it hears, what it sends, and when."""

from collections.abc import Callable
from typing import NamedTuple

from chancery.campaign.campaign import Progress
from chancery.campaign.event_types import CALL
from chancery.campaign.events import Event
from chancery.campaign.formats import FORMAT, TooNew
from chancery.sync.catching_up import CatchingUp
from chancery.sync.channel import Channel
from chancery.sync.connection import RelayConnection
from chancery.sync.history import HistorySender
from chancery.sync.intake import Intake
from chancery.sync.outbox import Outbox
from chancery.sync.presence import Presence
from chancery.sync.relay import Relay
from chancery.sync.survey import take_survey
from chancery.sync.wire import Events, Inbox, Malformed, Message, Received, Survey, as_many_as_fit, to_parts

# Cached messages come in a burst on connecting. This much quiet means that it is over.
_SETTLE_SECONDS = 0.4
# Rolls and calls go at once. Small changes, such as taps on Anima, wait for company.
_BATCH_SECONDS = 1.5
# A message that seems to be missing may only have been overtaken.
_CROSSING_SECONDS = 1.0
_ELSEWHERE_SECONDS = 3
# Once the table falls quiet, a device speaks up if nobody has reported holding just what it holds.
_QUIET_SECONDS = 30
_HELLO_SECONDS = 5
_OLDER_RELEASE_SECONDS = 300


class Cursor(NamedTuple):
    """How far the topic has been read. A new release reads it again, for what the last one could not."""

    format: int
    ids: list[str]


class Peer:
    """`arrived` gets each batch of new events, and whether they happened just now."""

    def __init__(self, channel: Channel, relay: Relay, arrived: Callable[[Events, bool], None]) -> None:
        self._channel, self._arrived = channel, arrived
        self._campaign, self._store, self._timers = channel.campaign, channel.store, channel.timers
        stored = self._store.get_local(channel.local("cursor"), Cursor, Cursor(FORMAT, []))
        self._saved_cursor = stored.ids if stored.format == FORMAT else []
        self.connection = RelayConnection(relay, self._timers, self, self._saved_cursor)
        self.outbox, self.presence = Outbox(channel), Presence(channel)
        self.intake = Intake(channel, self._merged)
        self.catching_up = CatchingUp(channel, self._consider)
        self.history = HistorySender(channel, self.connection, self._header, self._may_answer)
        # Who is playing on this device, for the others to see.
        self.character = ""
        self.is_closed = self._store.get_local(channel.local("closed"), bool, False)
        self.has_met_newer = False
        self._inbox = Inbox()
        self._is_settled = self._has_checked = self._must_greet = self._has_heard_gm = False
        self._survey: Survey | None = None
        # How many of the events held came by a tap or by the relay, once that can be counted.
        self._explained: int | None = None
        self.connect()

    @property
    def has_met_older(self) -> bool:
        return self._timers.is_set("older release")

    @property
    def is_steady(self) -> bool:
        """Whether the campaign's fingerprint takes in everything that has come."""
        return not (self._campaign.stale or self.intake.is_busy or self.connection.is_fetching)

    @property
    def is_gm_absent(self) -> bool:
        has_waited = self._has_checked and not self._timers.is_set("greeting")
        return self._channel.role == "player" and has_waited and self.presence.is_gm_absent

    def connect(self) -> None:
        if not self.is_closed:
            self._has_checked = False
            self.connection.connect()

    def leave(self) -> None:
        self._timers.stop()
        self.connection.close()

    def close_table(self) -> None:
        """Tell the others, then go. Whether it arrives changes nothing here."""
        self.leave()
        self.connection.relay.send(to_parts(self._header()._replace(closed=True))[0], lambda _: None)

    def made(self, event: Event[object]) -> None:
        self.outbox.add(event.id)
        self._explain(1)
        is_urgent = self._campaign.types.of(event).is_roll or CALL.matches(event) or event.about
        self._timers.start("send", 0 if is_urgent else _BATCH_SECONDS, self._send)

    def look_around(self, character: str) -> None:
        """Notice what changed with no word to this peer: another tab's events, a restore, a new player."""
        if character != self.character:
            self.character = character
            self._timers.start("hello", _HELLO_SECONDS, self._consider)
        if self.is_steady:
            count = self._channel.fingerprint.events
            if self._explained is not None and count > self._explained:
                self._timers.start_once("elsewhere", _ELSEWHERE_SECONDS, self._tell_of_more)
            self._explained = count

    def connected(self) -> None:
        self._is_settled = self._has_checked = self._has_heard_gm = False
        self.catching_up.connected()
        self._timers.start("settle", _SETTLE_SECONDS, self._settle)

    def heard(self, part: bytes, age: float) -> None:
        if not self._is_settled:
            self._timers.start("settle", _SETTLE_SECONDS, self._settle)
        try:
            received = self._inbox.take(part)
        except TooNew:
            self.has_met_newer = True
        except Malformed:
            return
        else:
            if received:
                self._receive(received, age)
            elif self._inbox.is_partway:
                self.catching_up.flowing(age)

    def moved_on(self) -> None:
        self._save_cursor()
        if self.connection.has_heard_all and not self._has_checked:
            self._check_for_a_break()
        if not self._timers.is_set("send"):
            self._send()

    def _receive(self, received: Received, age: float) -> None:
        message, ids = received.message, {event.id for event in received.events}
        if message.closed:
            self.is_closed = True
            self._store.set_local(self._channel.local("closed"), True)
            self.leave()
            return
        if received.version < FORMAT and age < _OLDER_RELEASE_SECONDS:
            # Any message in this format tells that device to reload.
            self._must_greet |= not self.has_met_older
            self._timers.start("older release", _OLDER_RELEASE_SECONDS - age, self._consider)
        if message.role == "gm":
            self._has_heard_gm, self.presence.is_gm_in_doubt = True, False
        self.presence.note(message, age)
        self.catching_up.overhear(message, age, received.parts)
        self.history.overhear(message, ids, age)
        self.outbox.remove(ids)
        self.intake.take(received)
        if received.version == FORMAT:
            self._timers.start("quiet", _QUIET_SECONDS + self._channel.turn(2, 20), self._tell_of_more)
        self._timers.start_once("consider", _CROSSING_SECONDS, self._consider)

    def _merged(self, fresh: Events, is_play: bool) -> None:
        if fresh:
            self._explain(sum(self._campaign.scope_of(event) == self._channel.scope for event in fresh))
            if not is_play:
                self.catching_up.gained()
            self._arrived(fresh, is_play and self._is_settled)
        self._save_cursor()

    def _explain(self, count: int) -> None:
        if self._explained is not None:
            self._explained += count

    def _save_cursor(self) -> None:
        """Only what was read and stored counts as heard: a reload must fetch the rest again."""
        is_short = self.has_met_newer or self.intake.unreadable or self._campaign.archive.unsaved
        if self.connection.cursor != self._saved_cursor and not is_short and not self.intake.is_busy:
            self._saved_cursor = self.connection.cursor
            self._store.set_local(self._channel.local("cursor"), Cursor(FORMAT, self._saved_cursor))

    def _settle(self) -> None:
        self._is_settled = True
        self._consider()

    def _check_for_a_break(self) -> None:
        """Asking costs a message, so a device asks only if it may have missed something."""
        self._has_checked = True
        self._timers.start("greeting", _HELLO_SECONDS, self._consider)
        if not self.connection.is_unbroken:
            self.catching_up.relay_forgot()
            self.presence.is_gm_in_doubt = not self._has_heard_gm
            self._must_greet |= self._channel.role == "gm" and not self._has_heard_gm
        self._timers.start("consider", self._channel.turn(0, 2), self._consider)

    def _tell_of_more(self) -> None:
        self.outbox.gather()
        self.catching_up.may_have_more = True
        self._consider()

    def _may_answer(self) -> bool:
        is_quiet = not self.catching_up.is_flowing and not self.outbox.ids
        return self._is_settled and self.is_steady and is_quiet and self._has_checked

    def _consider(self) -> None:
        """Ask, or say hello, if either is due."""
        if not self._is_settled or not self.connection.is_up or self._timers.is_set("survey"):
            return
        # What is on its way to the relay would pass for something that nobody has been told of.
        if not self.is_steady or self.connection.is_posting:
            self._timers.start("consider", _CROSSING_SECONDS, self._consider)
            return
        # A large gap may be about to be filled by messages that reached the cache late.
        is_worth_asking = self._has_checked or self.catching_up.has_small_gap
        # An answer would only bring back what this release cannot read.
        can_read = not self.intake.unreadable or self.catching_up.may_lack
        if self.catching_up.should_ask() and is_worth_asking and can_read and self._survey is None:
            self._timers.run("survey", self._take_survey(), self._send)
        elif self._has_checked and self._channel.scope == "table" and not self._timers.is_set("hello"):
            self._must_greet |= self.presence.is_hello_due(self.character)
        self._send()

    def _take_survey(self) -> Progress:
        is_rough = self.catching_up.may_ask_roughly
        self._survey = yield from take_survey(self._campaign, self._channel.scope, is_rough)

    def _header(self) -> Message:
        channel, missing = self._channel, self.catching_up.missing
        gaps = [gap for gap in self._campaign.gaps if gap.cause != "table" and channel.scope == "table"]
        return Message(
            channel.sender,
            self._store.device,
            channel.role,
            self.character,
            channel.fingerprint if self.is_steady else None,
            max([missing, *(gap.entries for gap in gaps)]),
            is_whole=not gaps and not missing,
        )

    def _send(self) -> None:
        if not self._is_settled or not self.connection.is_free:
            return
        events = self.outbox.next_batch()
        # A survey says hello too, so a greeting waits to see whether there will be one.
        is_greeting = self._must_greet and not any(map(self._timers.is_set, ("consider", "survey")))
        if not (events or self._survey or is_greeting):
            return
        message = self._header()._replace(survey=self._survey)
        events, parts = as_many_as_fit(events, lambda some: to_parts(message, some))

        def done(is_delivered: bool) -> None:
            if message.survey:
                self._survey = None
            if is_delivered:
                self._must_greet = False
                self.outbox.remove(event.id for event in events)
                self.presence.note(message, 0)
                self.catching_up.told(message)
            else:
                self._timers.start_once("consider", _CROSSING_SECONDS, self._consider)

        self.connection.post(parts, done)
