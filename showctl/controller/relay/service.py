"""Chooses the show's relay, tells the relay link to dial it, and tells the crew how that is going."""

import asyncio

from showctl.client.keys import make_crowd_key
from showctl.client.relay.access import keep_key, kept_access, read_pasted
from showctl.content.shows.rig import name_relay
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.joining.access import Access
from showctl.controller.live_show import LiveShow
from showctl.controller.parts.supervisor_pipes import LINK_TO_RELAY
from showctl.controller.peers import Peer, Peers
from showctl.controller.relay.section import LINK_STOPPED, NO_KEY, relay_section
from showctl.controller.rig_file import RigFile
from showctl.controller.service import Handlers, Service
from showctl.controller.settings import Settings
from showctl.engine.commands.services import REMOVE_RELAY, SET_RELAY
from showctl.engine.director import Origin
from showctl.errors import Unusable
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal
from showctl.protocol.relay_link import RelayAccess, RelayReport, RelayWanted
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section

SILENT_BEATS = 12
STARTING_BEATS = 40
ALARM_BEATS = 8
"""A link that comes back sooner, as after one worker's death, raises no alarm."""


def is_relay_link(peer: Peer) -> bool:
    """Whether it is this controller's own. A paired producer's key may ask for any role, and must not get this one."""
    return peer.viewer.role == "relay" and peer.local


class Relay(Service):
    """The relay in use is kept with the admissions, so a standby has it. It runs there too, but dials only on air."""

    messages = (RelayReport,)

    def __init__(
        self,
        live: LiveShow,
        peers: Peers,
        access: Access,
        rig_file: RigFile,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._access = live, peers, access
        self._rig_file, self._settings, self._announcer = rig_file, settings, announcer
        access.add_local_key(make_crowd_key(settings.port, "relay").public, "relay")
        self._report = RelayReport("")
        self._beats = self._report_due = self._served_at = 0
        self._is_on_air = self._has_been_on_air = self._has_asked_for_link = False
        self._alarm = ""
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        self._notice_going_on_air()

    def handlers(self) -> Handlers:
        return {SET_RELAY: self._set, REMOVE_RELAY: self._remove}

    def receive(self, peer: Peer, message: Message) -> None:
        assert isinstance(message, RelayReport)
        if is_relay_link(peer) and self._relay and message.link == self._relay.link:
            self._report, self._report_due = message, self._beats + SILENT_BEATS

    def beat(self) -> None:
        self._beats += 1
        self._notice_going_on_air()
        if self._relay and not self._has_asked_for_link and self._settings.autoplay != "fast":
            self._has_asked_for_link = True
            self._announcer.say(LINK_TO_RELAY)
        if self._is_on_air:
            for peer in filter(is_relay_link, self._peers):
                self._peers.send(peer, RelayWanted(self._relay if self._relay and self._relay.secret else None))
        self._review_alarm()

    def section(self, viewer: Viewer) -> Section | None:
        crowd = self._live.show.plan.crowd
        if not (self._is_on_air and self._relay and crowd):
            return None
        return relay_section(self._live.show.game, self._relay, self._present_report(), crowd.limit, self._alarm)

    @property
    def _relay(self) -> RelayAccess | None:
        return self._access.admissions.relay

    def _present_report(self) -> RelayReport:
        if self._relay and not self._relay.secret:
            return RelayReport("", NO_KEY)
        return self._report if self._beats < self._report_due else RelayReport("", LINK_STOPPED)

    def _review_alarm(self) -> None:
        """An alarm stands until the relay serves the show again, and not merely until the link has connected."""
        report, before = self._present_report(), self._alarm
        trouble = report.trouble or report.test_trouble
        is_used = self._is_on_air and self._relay and self._settings.autoplay != "fast"
        if not is_used or (report.workers and not trouble):
            self._served_at, self._alarm = self._beats, ""
        elif trouble and self._beats - self._served_at >= ALARM_BEATS:
            self._alarm = f"Guests cannot play through the relay. {trouble}"
        if self._alarm and self._alarm != before:
            self.alarms.announce(self._alarm)
        elif before and is_used and not self._alarm:
            self._announcer.warn("The relay is back.")

    def _notice_going_on_air(self) -> None:
        """A show starts with its rig's relay. A laptop that takes over keeps the show's, and puts that in its rig."""
        was_on_air, self._is_on_air = self._is_on_air, self._live.active
        if was_on_air or not self._is_on_air:
            return
        if self._live.took_over or self._has_been_on_air:
            self._use(self._relay)
            self.tasks.spawn("The relay could not be saved on this laptop", self._save(self._relay))
        else:
            link = self._rig_file.rig.crowd.relay
            self._use(kept_access(link) if link else None)
        self._has_been_on_air = True

    def _use(self, relay: RelayAccess | None) -> None:
        self._report, self._report_due = RelayReport(""), self._beats + STARTING_BEATS
        self._served_at, self._alarm = self._beats, ""
        if relay != self._relay:
            self._access.admissions.relay = relay
            self._access.save()

    async def _save(self, relay: RelayAccess | None) -> None:
        link = relay.link if relay else ""
        if relay and relay.secret:
            try:
                await asyncio.to_thread(keep_key, relay)
            except OSError as error:
                raise Unusable(f"The relay’s key could not be saved: {error.strerror}.") from None
        if link != self._rig_file.rig.crowd.relay:
            await self._rig_file.rewrite(lambda rig: name_relay(rig, link))

    async def _set(self, origin: Origin, pasted: str) -> None:
        """Tries it first, so that a slip never replaces a link that works."""
        self._live.require_active()
        relay = read_pasted(pasted)
        async with self._changing:
            is_ours = self._relay is not None and self._relay.code == relay.code and self._report.workers > 0
            await asyncio.to_thread(_check, relay, is_ours)
            await self._change_to(relay)

    async def _remove(self, origin: Origin) -> None:
        async with self._changing:
            if self._relay is None:
                raise Refusal("This show has no relay.")
            await self._change_to(None)

    async def _change_to(self, relay: RelayAccess | None) -> None:
        self._live.require_active()
        await self._save(relay)
        self._use(relay)


def _check(relay: RelayAccess, is_ours: bool) -> None:
    # Its libraries are slow to load, and a restart must be quick.
    from showctl.client.relay.testing import check_access

    check_access(relay, is_ours=is_ours)
