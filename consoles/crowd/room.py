"""The worker's logic: its phones, and what each is told. It knows nothing of the controller's socket."""

import asyncio
import secrets
from collections.abc import Iterable, Iterator
from time import monotonic

from msgspec import structs

from consoles.crowd import telling
from consoles.crowd.files import ShowFiles
from consoles.crowd.outbox import Outbox
from consoles.crowd.phone import Phone, frame
from consoles.crowd.requests import AnswerRequest, HelloRequest, JoinRequest, PingRequest, WagerRequest, read_request
from consoles.crowd.upstream import Upstream
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal
from showctl.protocol.crowd_wire import (
    Answer,
    CrowdFile,
    CrowdState,
    Door,
    Entry,
    Guest,
    Join,
    Receipt,
    Refused,
    Response,
    Scene,
    Setup,
    Standings,
    Wager,
    WorkerReport,
    key_of,
)

TICK_SECONDS = 0.25
REPORT_SECONDS = 1.0
SCENE_WAIT_SECONDS = 0.25
"""A scene with no other news waits this long, since the crew may be pressing on to a question that it would delay."""
TOKEN_BYTES = 16
MIN_TOKEN_CHARACTERS = 22
MAX_PHONES_PER_GUEST = 4
NO_STANDINGS = Standings([], [], 0, {}, None)
BUSY = "The show is busy. Try again in a moment."
NO_SHOW = "The show is not running yet. Try again in a moment."


class Room:
    def __init__(self, upstream: Upstream, max_phones: int | None = None) -> None:
        self.setup: Setup | None = None
        self.files = ShowFiles(upstream)
        self.phones: dict[Phone, None] = {}
        """The oldest first."""
        self.name, self._upstream, self._max_phones = secrets.token_hex(8), upstream, max_phones
        self._outbox = Outbox(self.name, upstream, self._take_receipt, self._tell_saved)
        self._by_key: dict[str, list[Phone]] = {}
        self._run, self._number, self.needs_state = "", 0, True
        self._is_connected = self._is_on_air = self._is_reachable = False
        self._scene, self._standings = Scene(), NO_STANDINGS
        self._scene_wait: asyncio.TimerHandle | None = None
        """Set while the pages have yet to be told of the scene."""
        self._door: Door | None = None
        self._show_frame = self._door_frame = b""
        self._reported_at = 0.0
        self._is_closed = False

    def add(self, phone: Phone) -> None:
        self.phones[phone] = None
        if self._is_closed:
            phone.transport.abort()

    def close(self) -> None:
        """Cuts off its phones, and drops what they have sent."""
        self._is_closed = True
        self._outbox.discard()
        self.files.offer(())
        for phone in list(self.phones):
            phone.transport.abort()
            self.remove(phone)

    def remove(self, phone: Phone) -> None:
        self.phones.pop(phone, None)
        self._sign_out(phone)

    def hear_phone(self, phone: Phone, text: str | bytes) -> None:
        if not phone.admits_message():
            phone.refuse("That was too much at once. Wait a moment, and try again.", "busy")
            return
        try:
            request = read_request(text)
        except Refusal as refusal:
            phone.refuse(str(refusal), "malformed")
            return
        match request:
            case AnswerRequest() | WagerRequest():
                self._respond(phone, request)
            case JoinRequest():
                self._join(phone, request)
            case HelloRequest() if not phone.is_page:
                phone.is_page = True
                phone.write(self._show_frame + self._door_frame + self._status_frame() + self._welcome_frame())
            case PingRequest():
                phone.write(frame("pong"))

    def hear_controller(self, message: Message) -> None:
        match message:
            case CrowdState():
                self._take_state(message)
            case Receipt():
                self._outbox.take(message)
            case CrowdFile():
                self.files.take(message)

    def set_connected(self, is_connected: bool) -> None:
        """Hears that the connection to the controller has been made or lost."""
        self._is_connected = is_connected
        self.needs_state |= not is_connected
        self._review_reach()

    def expect(self, run: str, number: int) -> None:
        """Hears which state was sent last, over a connection that may lose one without breaking."""
        if (run, number) != (self._run, self._number):
            self.needs_state = True
            self._review_reach()

    def tick(self) -> None:
        """Call it every `TICK_SECONDS`, once phones can connect: the crew take its report to mean that they can."""
        self._outbox.resend()
        if self.needs_state or monotonic() - self._reported_at >= REPORT_SECONDS:
            self._report()
            self.files.ask()

    def _join(self, phone: Phone, request: JoinRequest) -> None:
        if phone.key:
            phone.refuse("This phone has joined already.", "joined")
            return
        if self._outbox.is_full or self.setup is None:
            phone.refuse(BUSY if self.setup else NO_SHOW, "busy")
            return
        token, name = request.token or "", request.name
        if not token or (name is not None and len(token) < MIN_TOKEN_CHARACTERS):
            token, name = secrets.token_urlsafe(TOKEN_BYTES), name or ""
        phone.token, phone.key = token, key_of(token)
        others = self._by_key.setdefault(phone.key, [])
        others.append(phone)
        if len(others) > MAX_PHONES_PER_GUEST:
            self._turn_away(others[0], Refused("You are playing on another screen.", "replaced"))
        self._outbox.add(Join(phone.key, name, request.team or "", request.code or ""))
        self._ask_before_joining([phone])

    def _ask_before_joining(self, phones: Iterable[Phone]) -> None:
        """So that a guest who comes back while the show is cut off can still answer in time."""
        if self._is_reachable or not (self._scene.question and self._scene.question.state == "open"):
            return
        for phone in phones:
            if phone.is_page and phone.key and not phone.guest:
                phone.write(self._question_frame(phone) + telling.scene_frame(self._scene))

    def _respond(self, phone: Phone, request: AnswerRequest | WagerRequest) -> None:
        if not phone.key:
            phone.refuse("Join first.", "unknown", request.id)
        elif self._outbox.is_full:
            phone.refuse(BUSY, "busy", request.id)
        elif isinstance(request, AnswerRequest):
            self._outbox.add(Answer(phone.key, request.id, request.text, self._upstream.show_time()))
        else:
            self._outbox.add(Wager(phone.key, request.id, request.amount, self._upstream.show_time()))

    def _sign_out(self, phone: Phone) -> None:
        if phone.key:
            self._by_key[phone.key].remove(phone)
            if not self._by_key[phone.key]:
                del self._by_key[phone.key]
        phone.token = phone.key = ""
        phone.guest = phone.told_standing = phone.told_limit = None

    def _turn_away(self, phone: Phone, refused: Refused) -> None:
        phone.refuse(refused.reason, refused.cause)
        self._sign_out(phone)

    def _take_receipt(self, entries: tuple[Entry, ...], receipt: Receipt) -> None:
        kind = "saved" if receipt.saved_through >= receipt.number else "received"
        for place, entry in enumerate(entries):
            refused = receipt.refusals.get(place)
            for phone in list(self._by_key.get(entry.key, ())):
                if not isinstance(entry, Join):
                    if refused:
                        phone.refuse(refused.reason, refused.cause, entry.id)
                    else:
                        phone.write(_response_frame(kind, entry))
                elif refused:
                    self._turn_away(phone, refused)
                elif receipt.guests[place].removed or phone.guest:
                    self._update_guest(phone, receipt.guests[place])
                else:
                    self._let_in(phone, receipt.guests[place], kind == "saved")

    def _tell_saved(self, entries: tuple[Entry, ...], receipt: Receipt) -> None:
        for place, entry in enumerate(entries):
            if not isinstance(entry, Join) and place not in receipt.refusals:
                for phone in self._by_key.get(entry.key, ()):
                    phone.write(_response_frame("saved", entry))

    def _let_in(self, phone: Phone, guest: Guest, is_saved: bool) -> None:
        phone.guest, standings, question = guest, self._standings, self._scene.question
        answer, wager = (
            each and telling.response_fields(each) | {"saved": is_saved} for each in (guest.answer, guest.wager)
        )
        standing = telling.standing_fields(guest, standings)
        fields = {"token": phone.token, "name": guest.name, "team": guest.team, "answer": answer, "wager": wager}
        frames = [frame("joined", **fields, **standing), self._question_frame(phone)]
        telling.standing_frame(phone, standings)
        if standings.result and question and question.id == standings.result.id:
            frames.append(frame("result", **telling.result_fields(guest, standings.result), **standing))
        if phone.is_page:
            frames.append(telling.scene_frame(self._scene))
        if guest.seat:
            frames.append(telling.seat_frame(guest))
        phone.write(b"".join(frames))

    def _update_guest(self, phone: Phone, guest: Guest) -> None:
        before, phone.guest = phone.guest or guest, guest
        if guest.removed:
            phone.write(frame("removed"))
            self._sign_out(phone)
            return
        if (guest.name, guest.team) != (before.name, before.team):
            phone.write(frame("guest", name=guest.name, team=guest.team))
        if guest.seat != before.seat:
            phone.write(telling.seat_frame(guest))
        self._tell_standing(phone)

    def _take_state(self, state: CrowdState) -> None:
        has_missed_some = (state.run, state.number) != (self._run, self._number + (0 if state.whole else 1))
        if not state.whole and (has_missed_some or self.needs_state):
            self.needs_state = True
            return
        self._run, self._number, self.needs_state, self._is_on_air = state.run, state.number, False, state.on_air
        had_setup = self.setup is not None
        self._take_setup(state.setup or self.setup, state.door or self._door)
        self._review_reach()
        for phone in () if had_setup else self.phones:
            if phone.is_page:
                phone.write(self._welcome_frame())
        if not state.on_air:
            return
        if has_missed_some:
            # The log may have changed in any way, so each guest is looked up again.
            self._outbox.look_up(dict.fromkeys(guest.key for _, guest in self._guests()))
        self._standings = state.standings or self._standings
        if state.scene:
            self._take_scene(state.scene)
        if self._scene_wait and (state.standings or state.corrections or state.guests):
            # The scene says whether ranks are secret.
            self._tell_scene()
        self._take_news(state, is_numbering_known=not has_missed_some)

    def _take_news(self, state: CrowdState, is_numbering_known: bool) -> None:
        for guest in state.guests:
            for phone in [each for each in self._by_key.get(guest.key, ()) if each.guest]:
                self._update_guest(phone, guest)
        for correction in state.corrections:
            changed = set(correction.guests or ())
            for phone, guest in self._guests():
                if correction.guests is None or guest.number in changed:
                    standing = telling.standing_fields(guest, self._standings)
                    phone.write(frame("result", **telling.result_fields(guest, correction.result), **standing))
        if state.standings and is_numbering_known:
            for phone, _ in self._guests():
                self._tell_standing(phone)
        if state.shared:
            self._tell_teams(state.shared)

    def _take_setup(self, setup: Setup | None, door: Door | None) -> None:
        if setup and setup != self.setup:
            self.setup, self._show_frame = setup, frame("show", **structs.asdict(setup.branding))
            self._offer_files()
            self._write_to_pages(self._show_frame)
        if door and door != self._door:
            self._door, self._door_frame = door, frame("door", **structs.asdict(door))
            for phone in self.phones:
                if phone.is_page and not phone.guest:
                    phone.write(self._door_frame)

    def _take_scene(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        self._offer_files()
        if before.question and before.question.state == "open":
            # If it has just closed, its last answers should reach the log before its reveal.
            self._outbox.flush()
        for_all = telling.question_change(before.question, scene.question, self._upstream.show_time())
        has_own_limit = telling.opens_wagers(before.question, scene.question)
        if telling.scene_frame(scene) != telling.scene_frame(before):
            self._end_scene_wait()
            self._scene_wait = asyncio.get_running_loop().call_later(SCENE_WAIT_SECONDS, self._tell_scene)
        if for_all or has_own_limit:
            self._tell_scene(for_all, has_own_limit)

    def _tell_scene(self, for_all: bytes = b"", has_own_limit: bool = False) -> None:
        """Writes any scene that waits, after what has changed in the question."""
        for_pages = telling.scene_frame(self._scene) if self._scene_wait else b""
        self._end_scene_wait()
        for phone, _ in self._guests():
            frames = for_all + self._question_frame(phone) if has_own_limit else for_all
            if frames := frames + for_pages if phone.is_page else frames:
                phone.write(frames)

    def _end_scene_wait(self) -> None:
        if self._scene_wait:
            self._scene_wait.cancel()
        self._scene_wait = None

    def _question_frame(self, phone: Phone) -> bytes:
        if (question := self._scene.question) is None:
            return b""
        phone.told_limit = self._wager_limit(phone)
        return telling.question_frame(question, self._upstream.show_time(), phone.told_limit)

    def _wager_limit(self, phone: Phone) -> int | None:
        question = self._scene.question
        if not (phone.guest and question and (question.kind, question.state) == ("wager", "open")):
            return None
        return max(telling.score_and_rank(phone.guest, self._standings)[0], question.value or 0)

    def _tell_standing(self, phone: Phone) -> None:
        frames = telling.standing_frame(phone, self._standings)
        if self._wager_limit(phone) not in (None, phone.told_limit):
            frames += self._question_frame(phone)
        if frames:
            phone.write(frames)

    def _tell_teams(self, shared: tuple[tuple[str, Response], ...]) -> None:
        frames: dict[str, bytes] = {}
        for team, response in shared:
            frames[team] = frames.get(team, b"") + frame("shared", **telling.response_fields(response))
        for phone, guest in self._guests():
            if guest.team in frames:
                phone.write(frames[guest.team])

    def _guests(self) -> Iterator[tuple[Phone, Guest]]:
        return ((phone, phone.guest) for phone in self.phones if phone.guest)

    def _offer_files(self) -> None:
        question = self._scene.question
        self.files.offer([*(self.setup.files if self.setup else ()), *([question.picture] if question else ())])

    def _review_reach(self) -> None:
        is_reachable = self._is_connected and self._is_on_air and not self.needs_state
        if is_reachable:
            self._outbox.open(self._run)
        else:
            self._outbox.close()
        if is_reachable != self._is_reachable:
            self._is_reachable = is_reachable
            self._write_to_pages(self._status_frame())
            self._ask_before_joining(self.phones)

    def _welcome_frame(self) -> bytes:
        """A page joins once it has this, so a relay holds no token while it has no show."""
        return frame("welcome", token=secrets.token_urlsafe(TOKEN_BYTES)) if self.setup else b""

    def _status_frame(self) -> bytes:
        return frame("status", reachable=self._is_reachable)

    def _write_to_pages(self, frames: bytes) -> None:
        for phone in self.phones:
            if phone.is_page:
                phone.write(frames)

    def _report(self) -> None:
        self._reported_at = monotonic()
        joined = sum(phones[0].guest is not None for phones in self._by_key.values())
        self._upstream.post(WorkerReport(self.name, joined, self.needs_state, self._max_phones))


def _response_frame(kind: str, entry: Answer | Wager) -> bytes:
    if isinstance(entry, Answer):
        return frame(kind, id=entry.id, text=entry.text)
    return frame(kind, id=entry.id, amount=entry.amount)
