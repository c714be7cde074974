"""A table with no network and no screen: a relay that behaves as ntfy does, and devices on one clock."""

import heapq
import zlib
from itertools import count

from chancery.campaign.campaign import finish
from chancery.campaign.device import DeviceStore
from chancery.campaign.storage import MemoryStorage
from chancery.sync import wire
from chancery.sync.invite import Seat, new_invite
from chancery.sync.member import Member
from chancery.sync.relay import ACCEPTED, DAILY_QUOTA, NO_ANSWER, Notice
from tests.campaign.support import ID, events_of, holding

NO_ATTACHMENTS = 40014


class FakeNtfy:
    """`now` is the relay's clock. A message reaches the cache `cache_delay` seconds after it is live."""

    def __init__(self, now, attachments=False, quota=None, cache_delay=0):
        self.now, self.attachments, self.quota, self.cache_delay = now, attachments, quota, cache_delay
        self.cache, self.files, self.links, self.sent, self.topics = {}, {}, [], [], []
        self.status, self.attempts, self._names = ACCEPTED, 0, count()
        self.delays = lambda: [0.02]

    def cached(self, topic):
        return [notice for ready, notice in self.cache.get(topic, []) if ready <= self.now()]

    def publish(self, topic, part, is_attachment=False):
        name = f"m{next(self._names)}"
        notice = Notice(name, int(self.now()), None if is_attachment else part)
        self.files[name] = part
        self.cache.setdefault(topic, []).append((self.now() + self.cache_delay, notice))
        self.sent.append(part)
        self.topics.append(topic)
        for link in self.links:
            if link.topic == topic:
                link.deliver(notice)

    def restart(self):
        self.cache.clear()
        self.files.clear()
        for link in self.links:
            link.cut()

    def plain_text(self, topic):
        """All that was ever said on a topic, as someone with its key could read it."""
        bodies = {}
        for part, where in zip(self.sent, self.topics, strict=True):
            if where == topic:
                bodies.setdefault(part[3:11], {})[part[1]] = part[11:]
        joined = (b"".join(parts[number] for number in sorted(parts)) for parts in bodies.values())
        return "".join(zlib.decompress(body).decode() for body in joined)


class Link:
    """One device's `Relay`. `host` has `later` and `online`."""

    def __init__(self, ntfy, host, topic):
        self.ntfy, self.host, self.topic, self.stream = ntfy, host, topic, None
        ntfy.links.append(self)

    def listen(self, since, subscriber):
        self.stream = None
        if not self.host.online:
            self.host.later(subscriber.lost, 0.01)
            return
        self.stream = [subscriber]
        self._tell(lambda: subscriber.opened(int(self.ntfy.now())), 0.01)
        cached = self.ntfy.cached(self.topic)
        ids = [notice.id for notice in cached]
        for notice in cached[ids.index(since) + 1 if since in ids else 0 :]:
            self.deliver(notice)
        self._keep_alive()

    def _tell(self, work, delay):
        stream = self.stream
        self.host.later(lambda: self.stream is stream and work(), delay)

    def _keep_alive(self):
        self._tell(lambda: (self.stream[0].kept_alive(int(self.ntfy.now())), self._keep_alive()), 45)

    def deliver(self, notice):
        for delay in self.ntfy.delays() if self.stream else ():
            self._tell(lambda: self.stream[0].heard(notice), delay)

    def stop(self):
        self.stream = None

    def cut(self):
        if stream := self.stream:
            self.stream = None
            self.host.later(stream[0].lost, 0.01)

    def _answer(self, done, value):
        self.host.later(lambda: done(value), 0.02)

    def poll(self, since, done):
        found = [notice for notice in self.ntfy.cached(self.topic) if notice.time >= since]
        self._answer(done, found if self.host.online else None)

    def send(self, part, done, is_attachment=False):
        ntfy = self.ntfy
        assert is_attachment or len(part) <= wire.LARGEST_PART
        ntfy.attempts += 1
        status = ntfy.status if self.host.online else NO_ANSWER
        if status == ACCEPTED and ntfy.quota is not None:
            status, ntfy.quota = ACCEPTED if ntfy.quota else DAILY_QUOTA, max(0, ntfy.quota - 1)
        if status == ACCEPTED and is_attachment and not ntfy.attachments:
            status = NO_ATTACHMENTS
        if status == ACCEPTED:
            ntfy.publish(self.topic, part, is_attachment)
        self._answer(done, status)

    def attach(self, part, done):
        self.send(part, done, is_attachment=True)

    def fetch(self, notice_id, done):
        self._answer(done, self.ntfy.files.get(notice_id) if self.host.online else None)

    def messages_left(self, done):
        self._answer(done, 17_000 if self.ntfy.quota is None else self.ntfy.quota)


class Device:
    """Does for a `Member` what the app would. `skew` is how wrong its clock is."""

    def __init__(self, table, seat, storage=None, skew=0):
        self.table, self.seat, self.skew, self.online = table, seat, skew, True
        self.storage, self.character, self.member = storage or MemoryStorage(), "", None
        self.reload()

    def reload(self):
        if self.member:
            self.member.leave()
        self.store = DeviceStore(self.storage)
        self.campaign, self.batches = self.store.open(self.seat.invite.campaign), []
        finish(self.campaign.rebuild())
        self.member = Member(self.campaign, self.seat, self.store, self, self._relay, self)
        self.perform(lambda: None)
        return self

    def _relay(self, invite):
        return Link(self.table.ntfy, self, invite.topic)

    def now(self):
        return self.table.time + self.skew

    def later(self, work, seconds):
        heapq.heappush(self.table.timers, (self.table.time + seconds, next(self.table.order), work))

    def perform(self, work):
        work()
        self.member.look_around(self.character)
        finish(self.campaign.rebuild())
        self.member.look_around(self.character)

    def arrived(self, events, is_live):
        self.batches.append(events)

    def record(self, event_type, data, about="", secret=False):
        if isinstance(event_type, str):
            event_type = self.campaign.types.exact(event_type)
        event = self.campaign.record(event_type, data, about, self.store.writer(), int(self.now()), secret)
        self.perform(lambda: self.member.made(event))
        return event

    def roll(self, secret=False, **terms):
        roll = {"attribute": "body", "score": 2, "modifier": 0, "face": 9, "outcome": "failure"}
        return self.record("roll", roll | terms, secret=secret)

    def set_online(self, online):
        self.online = online
        if online:
            self.member.connect()
        for link in self.table.ntfy.links:
            if link.host is self and not online:
                link.cut()

    @property
    def status(self):
        return self.member.status

    @property
    def shared(self):
        return [event for event in events_of(self.campaign) if self.campaign.scope_of(event) == "table"]


class Table:
    def __init__(self, history=(), campaign_id=ID, wait=15, **relay):
        self.time, self.timers, self.order, self.devices = 1_800_000_000.0, [], count(), []
        self.ntfy = FakeNtfy(lambda: self.time, **relay)
        self.invite = new_invite(campaign_id, "https://relay.example")
        storage = holding(history, campaign_id=campaign_id).archive.storage
        self.gm = self.seat(Seat(self.invite, is_player=False), storage)
        self.wait(wait)

    def seat(self, seat, storage=None, skew=0):
        self.devices.append(Device(self, seat, storage, skew))
        return self.devices[-1]

    def join(self, storage=None, skew=0, wait=15):
        device = self.seat(Seat(self.invite, is_player=True), storage, skew)
        self.wait(wait)
        return device

    def wait(self, seconds=15):
        until = self.time + seconds
        while self.timers and self.timers[0][0] <= until:
            self.time, _, work = heapq.heappop(self.timers)
            work()
        self.time = until
        return self

    def assert_agreed(self):
        for device in self.devices:
            assert device.shared == self.gm.shared
            assert device.campaign.gaps == []
