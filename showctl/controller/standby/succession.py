"""Which controller of a pair runs the show. Only a person promotes the standby, and only that raises the epoch."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine

from showctl.client.keys import Credentials
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.joining.access import Access
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.private_files import PrivateFiles
from showctl.controller.replies import Replies
from showctl.controller.router import Arrival
from showctl.controller.service import Handlers, Service
from showctl.controller.settings import Settings
from showctl.controller.standby.comparison import Comparison, rank
from showctl.controller.standby.following import Following, primary_credentials
from showctl.controller.standby.leading import next_rows
from showctl.controller.standby.on_air import OnAirServices
from showctl.controller.standby.sections import choice_sections, standby_section, why_not_take_over
from showctl.controller.standby.standing import Standing, read_standing, standing_name, was_on_air
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import FORGET_STANDBY, KEEP_GAME, TAKE_OVER
from showctl.engine.director import Origin
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal
from showctl.protocol.following import Compare, FetchLog, Follow, LogPart, Mark
from showctl.protocol.messages import Echo, Endpoint
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section

RESTART_WAIT_BEATS = 12
"""How long a controller that has restarted waits for its partner before it goes on alone."""
THAW_WAIT_BEATS = 20
"""How long one that has thawed holds its cues, while its network comes back."""
MAX_UNDECIDED_BEATS = 60
COPY_PAUSE_SECONDS = 1.0
UNTRUSTED_ROLES = ("player", "audience", "gateway", "crowd", "relay")
"""A phone must not be able to take the show off the air."""


class Succession(Service):
    messages = (Follow, Compare, FetchLog)

    def __init__(
        self,
        on_air: OnAirServices,
        follow: Callable[[Credentials], Following],
        live: LiveShow,
        log: CommitQueue,
        peers: Peers,
        replies: Replies,
        access: Access,
        files: PrivateFiles,
        clock: ShowClock,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._on_air, self._make_following = on_air, follow
        self._live, self._peers, self._replies = live, peers, replies
        self._access, self._clock, self._settings, self._announcer = access, clock, settings, announcer
        self._log, self._files = log, files
        self._following: Following | None = None
        self._comparison = Comparison(live, log, access.keyring.server.public, bool(settings.primary_port))
        self._epoch = self._live.show.epoch
        self._copying: asyncio.Task[None] | None = None
        self._is_resuming = not live.active and was_on_air(settings, live.show)
        """It is off air only until its log has all that its partner's has."""
        self._restarted_at = live.show.seq, clock.now()
        self._beats_waited = self._held_until_seq = 0
        live.stalled.connect(self._hold_cues)

    async def start(self) -> None:
        if standing := read_standing(self._settings, self._live.show):
            self._live.partner = standing.partner
            self._epoch = max(self._epoch, standing.epoch)
        if (credentials := primary_credentials(self._settings)) and not (self._is_resuming and self._live.partner):
            self._live.partner = credentials.endpoint
        if self._live.partner:
            self._save()
        if credentials or self._epoch > 1 or not self._live.active:
            self._follow()
        self._live.is_undecided = self._is_resuming
        if self._live.active:
            await self._on_air.start(under_way=self._settings.restarted)

    async def close(self) -> None:
        if self._following:
            self._following.close()
        await super().close()

    def handlers(self) -> Handlers:
        return {TAKE_OVER: self._take_over, KEEP_GAME: self._keep_game, FORGET_STANDBY: self._forget_standby}

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.role != "standby":
            return
        if isinstance(message, Compare):
            self._compare(message)
            self._peers.send(peer, self._comparison.message(self._epoch))
        elif isinstance(message, FetchLog):
            history, last = self._log.history, self._live.show.seq
            after = message.after.seq if history.has(message.after) else 0
            rows = next_rows(history, after, last)
            self._peers.send(peer, LogPart(message.after, rows, after + len(rows) >= last))
        elif isinstance(message, Follow) and self._live.active:
            others = [each for each in self._peers if each.viewer.role == "standby" and each is not peer]
            partner = Endpoint(peer.address, message.port, message.server_key)
            if partner != self._live.partner and not (others and self._live.partner):
                self._live.partner = partner
                self._save()
            if message.show == self._live.show.id:
                self._step_down(message.epoch)

    def heard_of_epoch(self, peer: Peer, epoch: int) -> None:
        if self._live.partner and not peer.hello.link and peer.viewer.role not in UNTRUSTED_ROLES:
            self._step_down(epoch)

    def stranger(self, arrival: Arrival) -> None:
        """After a long silence every peer has been forgotten, and the first to return may tell of a takeover."""
        message, role = arrival.message, self._access.role_of(arrival.key)
        if not self._live.partner or role in (None, *UNTRUSTED_ROLES):
            return
        if isinstance(message, Echo) or (isinstance(message, Follow) and message.show == self._live.show.id):
            self._step_down(message.epoch)

    def beat(self) -> None:
        self._beats_waited += 1
        if self._live.partner:
            self._comparison.beat()
        if self._following:
            self._following.connection.post(self._comparison.message(self._epoch))
        if standing_name(self._settings) in self._files.failed:
            self._save()
        self._review()
        if not self._live.active:
            self._live.stopped_at = None if self._is_played_on_partner else self._time_reached

    @property
    def _is_played_on_partner(self) -> bool:
        comparison = self._comparison
        is_running = comparison.theirs is not None and comparison.theirs.active and comparison.is_heard
        return is_running and comparison.relation not in ("disagree", "other show")

    @property
    def _time_reached(self) -> float:
        """The partner's clock tells how far a countdown got, but only in the game that they share."""
        heard = self._following.last_heard if self._following and self._comparison.relation != "disagree" else None
        return max(heard or 0, self._live.decided.time)

    def sections(self, viewer: Viewer) -> list[Section]:
        live, comparison, game, sections = self._live, self._comparison, self._live.show.game, list[Section]()
        if comparison.needs_choice:
            sections += choice_sections(comparison, game, live.active)
        if not live.active:
            host = live.partner.host if live.partner else "Other laptop"
            rejection = self._following.connection.rejection if self._following else ""
            sections.append(standby_section(comparison, game, host, rejection, self._is_resuming))
        elif live.partner and all(peer.viewer.role != "standby" for peer in self._peers):
            forget = FORGET_STANDBY.action(game, Button("Go on without a standby", group="setup"))
            sections.append(Section("Pair", actions=(forget,)))
        if standing_name(self._settings) in self._files.failed:
            alarm = "This laptop cannot save whether it is the one on air. Free some disk space before restarting it."
            sections.append(Section("This laptop", alarms=(alarm,)))
        return sections

    def _compare(self, message: Compare) -> None:
        if self._live.partner and message.server_key == self._live.partner.server_key:
            self._comparison.take(message)
            if message.log.show == self._live.show.id:
                self._step_down(message.epoch)
            self._review()

    def _review(self) -> None:
        """Does whatever needs no person's choice."""
        live, comparison = self._live, self._comparison
        theirs = comparison.theirs if comparison.is_heard else None
        if self._on_air.is_changing or (self._following and self._following.is_replacing):
            return
        is_chosen = theirs and theirs.yields == theirs.log.last_play and not comparison.overrules
        if is_chosen and comparison.relation == "disagree":
            self.tasks.spawn("The chosen game could not go on", self._keep_this_game("the other laptop"))
        elif live.active:
            self._review_on_air(theirs)
        else:
            self._review_off_air(theirs)

    def _review_on_air(self, theirs: Compare | None) -> None:
        live, comparison = self._live, self._comparison
        if theirs and theirs.log.show == live.show.id and theirs.log.epoch == self._epoch and live.is_all_published:
            mine = rank(comparison.mine), self._access.keyring.server.public
            if theirs.active and (rank(theirs.log), theirs.server_key) > mine:
                self._leave_air("Both laptops were running the show, and the other goes on.")
            elif not theirs.active and comparison.relation == "behind":
                self._leave_air("", resume=True)
        has_heard = not live.partner or comparison.is_fresh or self._beats_waited >= THAW_WAIT_BEATS
        if live.active and live.cues_held and has_heard and live.show.seq >= self._held_until_seq:
            live.release_cues()

    def _review_off_air(self, theirs: Compare | None) -> None:
        comparison = self._comparison
        relation, has_more = comparison.relation, comparison.partner_has_more
        if self._is_resuming:
            has_waited = self._beats_waited >= RESTART_WAIT_BEATS
            if theirs and theirs.active and relation != "other show":
                self._is_resuming = self._live.is_undecided = False
                self._save()
            elif relation not in ("behind", "disagree") and (has_waited or (relation != "unknown" and not has_more)):
                self._resume()
                return
            elif relation == "disagree" or self._beats_waited >= MAX_UNDECIDED_BEATS:
                self._live.is_undecided = False
        if comparison.should_copy and (self._copying is None or self._copying.done()):
            self._copy(must_have=None if relation in ("other show", "disagree") else comparison.mine.last_play)

    def _copy(self, must_have: Mark | None) -> None:
        async def copy(following: Following) -> None:
            try:
                await following.copy_log(must_have)
            except Exception as error:
                self.alarms.fault("The other laptop's log could not be copied", error)
                await asyncio.sleep(COPY_PAUSE_SECONDS)

        if self._following and self._following.connection.live:
            self._copying = self.tasks.spawn("The other laptop's log could not be copied", copy(self._following))

    def _hold_cues(self) -> None:
        self._comparison.doubt()
        self._beats_waited, self._held_until_seq = 0, self._live.decided.seq
        self._live.when_published(lambda: self.alarms.guard_soon("The cues could not go on", self._review))

    async def _forget_standby(self, origin: Origin) -> None:
        self._live.require_active()
        self._live.partner = self._comparison.theirs = None
        self._save()
        await self._files.until_saved()

    def _keep_game(self, origin: Origin, which: str) -> Awaitable[None] | None:
        if not self._comparison.needs_choice:
            raise Refusal("There is nothing to choose: the two laptops are not showing different games.")
        if origin.token and origin.token != self._comparison.laptop(which):
            # The console has moved to this laptop since it was asked, and `this` and `other` have changed places.
            raise Refusal("That was not done, since this console has moved to the other laptop. Choose again.")
        if which == "this":
            return self._keep_this_game(origin.sender)
        self._comparison.yields = self._comparison.mine.last_play
        return None

    def _keep_this_game(self, sender: str) -> Coroutine[None, None, None]:
        assert self._comparison.theirs
        self._comparison.overrules = self._comparison.theirs.log.last_play
        return self._files.until_saved() if self._live.active else self._raise_epoch(sender)

    def _take_over(self, origin: Origin) -> Awaitable[None]:
        if self._live.active:
            raise Refusal("This controller already runs the show.")
        if reason := why_not_take_over(self._comparison):
            raise Refusal(reason)
        return self._raise_epoch(origin.sender)

    def _raise_epoch(self, sender: str) -> Coroutine[None, None, None]:
        if self._following and self._following.is_replacing:
            raise Refusal("This laptop is saving the other's game. Try again in a moment.")
        self._epoch = max(self._epoch, self._live.decided.epoch) + 1
        self._live.took_over = True
        self.alarms.withdraw_past()
        self._activate(f"taken over by {sender}", self._time_reached)
        return self._announce_and_go_on_air("Took over the show.")

    def _resume(self) -> None:
        seq, time = self._restarted_at
        has_copied = seq != self._live.decided.seq
        self._activate("restart", 0 if has_copied else time)
        news = "Caught up with the other laptop, which had more of the game." if has_copied else ""
        self.tasks.spawn("The show could not go on", self._announce_and_go_on_air(news))

    def _activate(self, reason: str, timer_stopped_at: float) -> None:
        live, show = self._live, self._live.decided
        if self._clock.now() < show.time:
            self._clock.set(show.time)
        live.active, live.cues_held, self._is_resuming = True, False, False
        live.stop_play(reason, max(timer_stopped_at, show.time), max(self._epoch, show.epoch))

    async def _announce_and_go_on_air(self, news: str) -> None:
        # Whoever has seen the new epoch refuses the old one, so the log must have it first.
        await self._live.until_published()
        self._save()
        self._peers.send_heartbeat(self._live.heartbeat())
        if news:
            self._announcer.warn(news)
        await self._on_air.start(under_way=True)
        self._live.is_undecided = False
        await self._files.until_saved()

    def _step_down(self, epoch: int) -> None:
        if epoch <= max(self._epoch, self._live.decided.epoch):
            return
        self._epoch, self._is_resuming, self._live.is_undecided = epoch, False, False
        if self._live.active:
            self._leave_air("The other laptop took over the show.")
        self._save()

    def _leave_air(self, why: str, *, resume: bool = False) -> None:
        self._is_resuming, self._beats_waited, self._restarted_at = resume, 0, (self._live.decided.seq, 0.0)
        self._on_air.dismiss()
        self._live.stand_by()
        self._replies.refuse_unpublished(why or "The other laptop has more of the game. Look again.")
        if why:
            self.alarms.add(f"{why} This machine's outputs are off, and it now stands by.")
        self._save()
        self.tasks.spawn("This machine could not stand by", self._go_off_air())

    async def _go_off_air(self) -> None:
        await self._on_air.stop()
        # A restart must find that it was replaced before it finds any of the other's records.
        await self._files.until_saved()
        self._follow()

    def _follow(self) -> None:
        if self._following:
            self._following.close()
        if self._copying and not (self._following and self._following.is_replacing):
            self._copying.cancel()
        if partner := self._live.partner:
            paired = primary_credentials(self._settings)
            own = Credentials(partner, self._access.keyring.roles["standby"])
            is_paired = paired is not None and paired.endpoint.server_key == partner.server_key
            self._following = self._make_following(paired if paired and is_paired else own)
            self._following.heard_of_epoch.connect(self._step_down)
            self._following.compared.connect(self._compare)
            self._following.log_replaced.connect(self._note_new_log)

    def _note_new_log(self) -> None:
        """Another show's epochs begin again."""
        theirs = self._comparison.theirs
        is_same_show = theirs is not None and theirs.log.show == self._live.show.id
        self._epoch = max(self._live.show.epoch, theirs.epoch if theirs and is_same_show else 0)
        self._restarted_at = 0, 0.0
        self._save()

    def _save(self) -> None:
        active = self._live.active or self._is_resuming
        self._files.save(
            standing_name(self._settings), Standing(self._live.show.id, active, self._epoch, self._live.partner)
        )
