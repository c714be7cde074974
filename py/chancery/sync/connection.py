"""The connection to the relay: it resumes where it broke off, puts play before history, and backs off."""

from collections import deque
from collections.abc import Callable
from itertools import takewhile
from typing import Literal, NamedTuple, Protocol

from chancery.sync.relay import ACCEPTED, DAILY_QUOTA, NO_ANSWER, Notice, Relay, http_status
from chancery.sync.timers import Timers

Trouble = Literal["unreachable", "busy", "quota", "refused"]

# ntfy sends a keepalive every 45 seconds, so a longer silence is a dead connection.
_SILENCE_SECONDS = 110
# ntfy.sh writes its cache up to 1.5 s late. What was sent just before a subscription opened is then
# neither replayed nor live, so the cache is read once more after this long.
_LATE_CACHE_SECONDS = 2.0
_OVERLAP_SECONDS = 10
# A network shares 60 requests at once and then one every 5 s. History takes about half of each.
_HISTORY_BURST = 32
_HISTORY_SECONDS = 10
_QUOTA_SECONDS = 600
_TOO_MANY_REQUESTS = 429


class Receiver(Protocol):
    def connected(self) -> None: ...

    def heard(self, part: bytes, age: float) -> None:
        """`age` is how many seconds ago the relay took the part."""

    def moved_on(self) -> None:
        """The cursor has advanced, or the connection has finished something and can take more."""


class Outgoing(NamedTuple):
    parts: deque[bytes]
    # Gets True once every part is accepted, and False if the message was given up.
    done: Callable[[bool], None]
    is_attachment: bool = False


class RelayConnection:
    """`cursor` is the last two messages' ids. If asking for all after the first brings the second, the
    relay's cache covered the whole absence, and the connection `is_unbroken`."""

    def __init__(self, relay: Relay, timers: Timers, receiver: Receiver, cursor: list[str]) -> None:
        self.relay, self._timers, self._receiver = relay, timers, receiver
        self.cursor = self._latest = cursor
        self.is_up = self.is_unbroken = self._is_swept = self._is_sending = self._is_lost = False
        # The relay's code for the last part that it turned down, until it takes one.
        self.refusal = 0
        self._since = self._awaited = ""
        self._seen: set[str] = set()
        self._fetching: set[str] = set()
        self._news: Outgoing | None = None
        self._history: Outgoing | None = None
        self._credit = _HISTORY_BURST
        self._drops = self._refusals = 0
        self._relay_lead = 0.0

    @property
    def trouble(self) -> Trouble | None:
        if self._is_lost:
            return "unreachable"
        if self.refusal == DAILY_QUOTA:
            return "quota"
        if http_status(self.refusal) == _TOO_MANY_REQUESTS:
            return "busy"
        return "refused" if self.refusal else None

    @property
    def is_free(self) -> bool:
        """Whether `post` may be called."""
        return self.is_up and not self.is_posting and not self._timers.is_set("back off")

    @property
    def is_posting(self) -> bool:
        """Whether the relay has yet to take what `post` was last given."""
        return self._news is not None

    @property
    def is_fetching(self) -> bool:
        return bool(self._fetching)

    @property
    def has_heard_all(self) -> bool:
        """Whether everything that the relay still holds has come."""
        return self.is_up and self._is_swept and not self._fetching

    def connect(self) -> None:
        self.is_up = self.is_unbroken = self._is_swept = False
        self._timers.cancel("sweep")
        self._latest = self.cursor
        self._since, self._awaited = ["all", "all", *self.cursor][-2:]
        self.relay.listen(self._since, self)
        self._expect_more()

    def close(self) -> None:
        self.is_up = False
        self.relay.stop()

    def post(self, parts: list[bytes], done: Callable[[bool], None]) -> None:
        """Send play. After a failure it is given up, to be packed afresh with what has happened since."""
        self._news = Outgoing(deque(parts), done)
        self._pump()

    def post_history(self, parts: list[bytes], done: Callable[[bool], None], is_attachment: bool) -> None:
        """Send in the gaps between play. Only an attachment that the relay will not take is given up."""
        self._history = Outgoing(deque(parts), done, is_attachment)
        self._pump()

    def opened(self, time: int) -> None:
        def begin() -> None:
            self.is_up, self._is_lost = True, False
            self.kept_alive(time)
            self._timers.start("sweep", _LATE_CACHE_SECONDS, lambda: self._sweep(time))
            self._receiver.connected()
            self._pump()

        self._timers.perform(begin)

    def kept_alive(self, time: int) -> None:
        self._relay_lead = time - self._timers.now()
        self._expect_more()

    def heard(self, notice: Notice) -> None:
        def take() -> None:
            if self.is_up:
                self._expect_more()
            self.is_unbroken |= notice.id == self._awaited
            if notice.id not in self._latest:
                self._latest = [*self._latest[-1:], notice.id]
            self._take(notice)
            self._move_on()

        self._timers.perform(take)

    def lost(self) -> None:
        self._timers.perform(self._drop)

    def _drop(self) -> None:
        self.close()
        self._is_lost = True
        self._timers.cancel("sweep")
        self._timers.start("reconnect", min(2**self._drops, 30), self.connect)
        self._drops += 1

    def _expect_more(self) -> None:
        self._timers.start("reconnect", _SILENCE_SECONDS, self.connect)

    def _take(self, notice: Notice) -> None:
        if notice.id in self._seen:
            return
        self._seen.add(notice.id)
        age = max(0.0, self._timers.now() + self._relay_lead - notice.time)

        def fetched(part: bytes | None) -> None:
            self._fetching.discard(notice.id)
            if part is not None:
                self._receiver.heard(part, age)
            self._move_on()

        if notice.part is None:
            self._fetching.add(notice.id)
            self.relay.fetch(notice.id, lambda part: self._timers.perform(lambda: fetched(part)))
        else:
            self._receiver.heard(notice.part, age)

    def _sweep(self, opened_at: int) -> None:
        def swept(notices: list[Notice] | None) -> None:
            # A newer subscription has a sweep of its own to come.
            if self.is_up and not self._timers.is_set("sweep"):
                self._is_swept, self._drops = True, 0
            if notices is None:
                self.is_unbroken = False
            newer = takewhile(lambda notice: notice.id != self._since, reversed(notices or []))
            for notice in reversed(list(newer)):
                self.is_unbroken |= notice.id == self._awaited
                self._take(notice)
            self._move_on()

        since = opened_at - _OVERLAP_SECONDS
        self.relay.poll(since, lambda notices: self._timers.perform(lambda: swept(notices)))

    def _move_on(self) -> None:
        if self.has_heard_all:
            self.cursor = self._latest
        self._receiver.moved_on()

    def _pump(self) -> None:
        if self._is_sending or not self.is_up or self._timers.is_set("back off"):
            return
        outgoing = self._news or (self._history if self._credit else None)
        if outgoing is None:
            return
        if outgoing is self._history:
            self._credit -= 1
            self._timers.start_once("credit", _HISTORY_SECONDS, self._earn_credit)
        self._is_sending = True
        send = self.relay.attach if outgoing.is_attachment else self.relay.send
        send(outgoing.parts[0], lambda code: self._timers.perform(lambda: self._sent(outgoing, code)))

    def _earn_credit(self) -> None:
        self._credit += 1
        if self._credit < _HISTORY_BURST:
            self._timers.start("credit", _HISTORY_SECONDS, self._earn_credit)
        self._pump()

    def _sent(self, outgoing: Outgoing, code: int) -> None:
        self._is_sending = False
        if code == ACCEPTED:
            self.refusal = self._refusals = 0
            outgoing.parts.popleft()
            if not outgoing.parts:
                self._finish(outgoing, True)
        elif outgoing.is_attachment:
            # Whatever else is wrong will show again when the history goes as messages.
            self._finish(outgoing, False)
        else:
            self._fail(code)
        self._resume()

    def _fail(self, code: int) -> None:
        if code == NO_ANSWER:
            self._drop()
        else:
            self.refusal = code
            wait = _QUOTA_SECONDS if code == DAILY_QUOTA else min(5 * 2**self._refusals, 300)
            self._timers.start("back off", wait, self._resume)
            self._refusals += 1
        if self._news:
            self._finish(self._news, False)

    def _finish(self, outgoing: Outgoing, is_delivered: bool) -> None:
        if outgoing is self._news:
            self._news = None
        elif outgoing is self._history:
            self._history = None
        outgoing.done(is_delivered)

    def _resume(self) -> None:
        self._receiver.moved_on()
        self._pump()
