"""Answering surveys: the history that others lack, in portions, at a pace that leaves room for play."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from chancery.campaign.campaign import Progress
from chancery.campaign.event_types import CALL, OLD_CALL, SUMMARY, EventTypes
from chancery.campaign.events import REVISIONS, Event
from chancery.campaign.fingerprint import Fingerprint
from chancery.campaign.state import SUMMARISED
from chancery.campaign.summaries import for_players
from chancery.sync.channel import Channel
from chancery.sync.connection import RelayConnection
from chancery.sync.relay import MOST_ATTACHED_BYTES
from chancery.sync.survey import find_lack
from chancery.sync.wire import (
    LARGEST_PART,
    MOST_EVENTS,
    PART_BYTES,
    Answer,
    Events,
    Message,
    Survey,
    as_many_as_fit,
    to_parts,
)
from chancery.sync.withholding import without_old_secrets

# The first portion is small, so that a newcomer can play while the rest comes.
_NEWEST = 150
_INLINE_EVENTS = 1000
# An answer this small is part of play, and never waits for the quota.
_FEW_PARTS = 2
# A day's first messages of history, enough for 3,000 rolls, go unless the quota is all but spent.
_DAILY_PARTS, _LEAST_RESERVE = 40, 50
# Any more must leave enough for a game night.
_RESERVE = 170
_DAY = 24 * 3600
_STEP = 200


class Request(NamedTuple):
    fingerprint: Fingerprint
    survey: Survey
    # The ids that the relay has carried since.
    overheard: set[str]


class Spent(NamedTuple):
    """How many messages of history this device has sent on a day of its own clock."""

    day: int = 0
    parts: int = 0


class Transfer:
    """What is still to be sent to some askers, in order. The `first` so many go ahead by themselves."""

    def __init__(self, askers: tuple[str, ...], events: Events, first: int, recent: set[str]) -> None:
        self.askers, self.events, self.first = askers, events, first
        # The ids of the sender's newest events, which go even when history must wait.
        self.recent = recent
        self.ids = {event.id for event in events}
        self.has_begun = False


class HistorySender:
    def __init__(
        self,
        channel: Channel,
        connection: RelayConnection,
        header: Callable[[], Message],
        is_ready: Callable[[], bool],
    ) -> None:
        self._channel, self._connection, self._header, self._is_ready = channel, connection, header, is_ready
        self._timers = channel.timers
        self._requests: dict[str, Request] = {}
        self._working_on: dict[str, Request] = {}
        # By asker: when another device last answered them.
        self._answered_at: dict[str, float] = {}
        self._transfer: Transfer | None = None
        self._may_attach = True
        self.is_paused = False

    @property
    def left(self) -> int:
        """How many events are still to be sent."""
        return len(self._transfer.events) if self._transfer else 0

    def overhear(self, message: Message, ids: set[str], age: float) -> None:
        """Note another device's message: a new request, or events that no longer need sending."""
        for request in (*self._requests.values(), *self._working_on.values()):
            request.overheard.update(ids)
        if message.sender == self._channel.sender:
            return
        sent_at = self._timers.now() - age
        if answer := message.answer:
            self._give_way(message.sender, answer)
            self._answered_at |= dict.fromkeys(answer.askers, sent_at)
        # A late cache can bring an ask after its answer was heard. The relay's times are whole seconds.
        is_answered = age > 1 and sent_at < self._answered_at.get(message.sender, 0) + 0.5
        if message.survey and message.fingerprint and not is_answered:
            underway = set(self._transfer.ids) if self._transfer else set()
            self._requests[message.sender] = Request(message.fingerprint, message.survey, underway)
            self._timers.start_once("answer", self._channel.turn(2, 5), self._begin)

    def _give_way(self, sender: str, answer: Answer) -> None:
        """The askers will ask again if that answer is not enough."""
        for asker in answer.askers:
            self._requests.pop(asker, None)
            self._working_on.pop(asker, None)
        transfer = self._transfer
        is_rival = transfer and set(transfer.askers) <= set(answer.askers)
        if transfer and is_rival and (not transfer.has_begun or sender < self._channel.sender):
            self._transfer = None

    def _begin(self) -> None:
        if not self._requests:
            return
        if self._transfer or self._timers.is_set("compare") or not self._is_ready():
            self._timers.start("answer", 1, self._begin)
            return
        mine = self._channel.fingerprint
        # A device that holds less than the asker asks in its turn, and shows what it has afterwards.
        self._working_on = {
            asker: request
            for asker, request in self._requests.items()
            if request.fingerprint != mine and request.fingerprint.events <= mine.events
        }
        self._requests = {}
        if self._working_on:
            self._timers.run("compare", self._compare(), self._send_portion)

    def _compare(self) -> Progress:
        campaign, lacks = self._channel.campaign, {}
        for asker, request in list(self._working_on.items()):
            lacks[asker] = yield from find_lack(campaign, self._channel.scope, request.survey)
        wanted = {
            event.id: event
            for asker, request in self._working_on.items()
            for event in lacks[asker].events
            if event.id not in request.overheard
        }
        newest_first = [wanted[event_id] for event_id in sorted(wanted, reverse=True)]
        events = yield from without_old_secrets(self._channel, newest_first)
        first = {event.id for event in events[:_NEWEST]}
        if any(lack.is_newcomer for lack in lacks.values()):
            first |= yield from groundwork(campaign.types, events)
            # Where this device itself has only a summary, the newcomer would have no characters without it.
            summary = campaign.find(SUMMARISED.get(campaign.state, "upto") or "")
            if summary and SUMMARY.matches(summary) and self._channel.scope == "table":
                events.append(for_players(summary))
                first.add(summary.id)
        askers, self._working_on = tuple(self._working_on), {}
        if askers and (events or any(lacks[asker].is_unclear for asker in askers)):
            events.sort(key=lambda event: event.id not in first)
            self._transfer = Transfer(askers, events, len(first), {event.id for event in campaign.newest()})

    def _send_portion(self) -> None:
        transfer = self._transfer
        if transfer is None:
            return
        most, size = (MOST_EVENTS, MOST_ATTACHED_BYTES) if self._may_attach else (_INLINE_EVENTS, PART_BYTES)
        count, parts = self._pack(transfer, min(transfer.first or most, most), size)
        if self._may_attach or (len(parts) <= _FEW_PARTS and count == len(transfer.events)):
            self._post(transfer, count, parts)
        else:
            self._connection.relay.messages_left(
                lambda left: self._timers.perform(lambda: self._post_or_pause(transfer, count, parts, left))
            )

    def _pack(self, transfer: Transfer, most: int, size: int) -> tuple[int, list[bytes]]:
        """As many of the next events as fit one message, up to `most`: how many, and the parts."""

        def pack(events: Events) -> list[bytes]:
            answer = Answer(transfer.askers, len(transfer.events) - len(events))
            in_order = sorted(events, key=lambda event: event.id)
            return to_parts(self._header()._replace(answer=answer), in_order, size)

        events, parts = as_many_as_fit(transfer.events[:most], pack)
        return len(events), parts

    def _post_or_pause(self, transfer: Transfer, count: int, parts: list[bytes], left: int | None) -> None:
        if transfer is not self._transfer:
            return
        today, channel = int(self._timers.now() // _DAY), self._channel
        earlier = channel.store.get_local("history-sent", Spent, Spent())
        spent = len(parts) + (earlier.parts if earlier.day == today else 0)
        if left is None:
            self.is_paused = spent > _DAILY_PARTS
        else:
            self.is_paused = left - len(parts) < (_LEAST_RESERVE if spent <= _DAILY_PARTS else _RESERVE)
        if not self.is_paused:
            channel.store.set_local("history-sent", Spent(today, spent))
            self._post(transfer, count, parts)
            return
        # The askers come back for the rest, so nothing needs remembering here.
        recent = [event for event in reversed(transfer.events) if event.id in transfer.recent]
        answer = Answer(transfer.askers, len(transfer.events) - len(recent), is_paused=True)
        self._post(transfer, len(transfer.events), to_parts(self._header()._replace(answer=answer), recent))

    def _post(self, transfer: Transfer, count: int, parts: list[bytes]) -> None:
        def done(is_delivered: bool) -> None:
            if is_delivered:
                transfer.events, transfer.first = transfer.events[count:], max(0, transfer.first - count)
            else:
                self._may_attach = False
            if transfer is self._transfer:
                self._transfer = transfer if transfer.events else None
                self._timers.start("portion", 0, self._send_portion)

        transfer.has_begun = True
        self._connection.post_history(parts, done, is_attachment=len(parts[0]) > LARGEST_PART)


def groundwork(types: EventTypes, events: Sequence[Event[object]]) -> Generator[float, None, set[str]]:
    """The ids of what a newcomer needs in order to play rightly, from events given newest first.

    That is all that stands by itself and is no roll or call, such as the characters; the first and last roll
    to set each precedent, such as a ruling; and whatever undid or corrected any of those.
    """
    ids, first, last = set[str](), dict[str, str](), dict[str, str]()
    for number, event in enumerate(reversed(events), 1):
        event_type = types.of(event)
        if precedent := event_type.precedent_of(event):
            first.setdefault(precedent, event.id)
            last[precedent] = event.id
        elif not (event_type.is_roll or event.about or event.kind in (CALL.name, OLD_CALL.name)):
            ids.add(event.id)
        if number % _STEP == 0:
            yield number / len(events)
    ids.update(first.values(), last.values())
    for event in reversed(events):
        if event.kind in REVISIONS and event.about in ids:
            ids.add(event.id)
    return ids
