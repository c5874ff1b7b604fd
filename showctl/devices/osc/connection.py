"""The standing connection to one desk: it logs in, asks whether the desk is there, and reconnects."""

import asyncio
from typing import Protocol

from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.framing import LengthFraming, SlipFraming
from showctl.devices.osc.presets import Meaning
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.sockets import Address, OscSocket, TcpSocket, UdpSocket, explain, resolve
from showctl.devices.osc.wire import Malformed, Osc, encode
from showctl.protocol.status import Health

MAX_UNANSWERED_PINGS = 4
"""Counted, not timed, so that a stall of our own is not blamed on the desk."""
RETRY_SECONDS = 0.5
PINGS_BETWEEN_LOGINS = 10
"""QLab makes each wrong try wait longer."""
SILENT = "It has stopped answering"


class Owner(Protocol):
    """What the connection reports to."""

    def restate(self) -> None:
        """Sends the current look and feedback again, since the desk may have missed something."""

    def hear(self, packet: bytes) -> None: ...

    def sent(self, message: Osc, routine: bool) -> None: ...


class DeskConnection:
    def __init__(self, settings: DeskSettings, cue_map: CueMap, owner: Owner, lan: bool) -> None:
        self.address: Address | None = None
        self.tried = asyncio.Event()
        self._settings, self._preset, self._map, self._owner, self._lan = settings, settings.make, cue_map, owner, lan
        self._transport, self._port = settings.route
        self._socket: OscSocket | None = None
        self._broken: asyncio.Future[None] | None = None
        self._trouble = self._refusal = self._reply_problem = ""
        self._answered = self._closing = False
        self._unanswered = 0
        self._pings_since_login = 0

    @property
    def health(self) -> tuple[Health, str]:
        if self._trouble or self._refusal:
            return "lost", self._trouble or self._refusal
        if self._socket is None:
            return "waiting", "Connecting"
        if self._answered:
            return "good", ""
        if self._preset.ping or self._reply_problem:
            return "unconfirmed", self._reply_problem or f"No answer yet. {self._preset.silence_remedy}"
        return "unconfirmed", "Sending; the desk gives no feedback" if self._transport == "udp" else "Connected"

    async def run(self) -> None:
        while not self._closing:
            try:
                await self._run_socket(await self._open())
            except* (OSError, Malformed) as failure:
                self._fail(failure.exceptions[0])
            self.tried.set()
            if not self._closing:
                await asyncio.sleep(RETRY_SECONDS)

    def finish(self) -> bool:
        """Sends no more. If it gives True, `run` ends once the desk has read the last cue."""
        self._closing = True
        return self._socket is not None and self._socket.finish()

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def send(self, message: Osc) -> None:
        """Sends a message, unless the desk has gone silent on TCP: it would read stale cues when it recovered."""
        if self._trouble != SILENT or self._transport == "udp":
            self._write(message)

    def heard(self, message: Osc) -> tuple[Meaning | None, str]:
        """Takes a message from this desk, and gives what the preset says that it means, with its text."""
        report = next(
            ((each.means, text) for each in self._preset.reports if (text := each.read(message)) is not None), None
        )
        if report and report[0] in ("admitted", "shut-out", "logged-out"):
            self._note_login(*report)
        if self._preset.ping and self._socket and (report or self._preset.is_routine(message.address)):
            self._note_answer()
        return report or (None, "")

    def _note_answer(self) -> None:
        # Over UDP, a desk that let the first ping go by was not there for the first look either.
        came_late = self._transport == "udp" and not self._answered and self._unanswered > 1
        missed, self._trouble = came_late or bool(self._trouble), ""
        self._answered, self._unanswered = True, 0
        if missed:
            if self._transport == "udp":
                self._greet()
            self._owner.restate()

    async def _open(self) -> OscSocket:
        self.address = address = await resolve(self._settings.host)
        if self._transport != "udp":
            framing = LengthFraming() if self._transport == "tcp" else SlipFraming()
            return await TcpSocket.open(address, self._port, framing)
        if reply_port := self._settings.reply_port or self._preset.reply_port:
            self._reply_problem = f"To get its feedback on port {reply_port}, turn on Phones under Setup, or add --lan"
            if self._lan or address.is_loopback:
                try:
                    self._reply_problem = ""
                    return UdpSocket(address, self._port, reply_port)
                except OSError as error:
                    self._reply_problem = f"Port {reply_port}, for its answers, cannot be opened: {explain(error)}"
        # Cues matter more than their answers.
        return UdpSocket(address, self._port, 0)

    async def _run_socket(self, socket: OscSocket) -> None:
        """Logs in, then listens and pings until the socket fails."""
        self._socket, self._broken = socket, asyncio.get_running_loop().create_future()
        self._answered, self._unanswered, self._refusal = False, 0, ""
        if self._trouble != SILENT:
            self._trouble = ""
        self._greet()
        if not self._trouble:
            self._owner.restate()
        self.tried.set()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(socket.listen(self._owner.hear))
            if self._preset.ping:
                tasks.create_task(self._ping())
            await self._broken

    def _fail(self, error: BaseException) -> None:
        self.close()
        self._trouble = explain(error)

    def _greet(self) -> None:
        preset, passcode = self._preset, self._settings.passcode
        self._pings_since_login = 0
        if preset.login:
            login = self._map.prefixed(Osc(preset.login, () if passcode is None else (str(passcode),)))
            self._write(login, shown=Osc(login.address, ("(passcode)",) * len(login.arguments)))
        for template in preset.greeting:
            self._write(Osc(template.address, template.args))

    def _note_login(self, meaning: Meaning, text: str) -> None:
        if meaning == "admitted" and self._refusal:
            self._refusal = ""
            self._owner.restate()
        elif meaning == "shut-out" or not self._refusal:
            self._refusal = text

    async def _ping(self) -> None:
        while True:
            if self._unanswered >= MAX_UNANSWERED_PINGS and (self._answered or self._trouble):
                if self._transport != "udp":
                    raise ConnectionError(SILENT)
                self._trouble = SILENT
            if self._refusal and self._pings_since_login >= PINGS_BETWEEN_LOGINS:
                self._greet()
            self._unanswered += 1
            self._pings_since_login += 1
            self._write(self._map.prefixed(Osc(self._preset.ping)), routine=True)
            await asyncio.sleep(self._preset.ping_seconds)

    def _write(self, message: Osc, routine: bool = False, shown: Osc | None = None) -> None:
        if self._socket and self._broken and not (self._broken.done() or self._closing):
            try:
                self._socket.send(encode(message))
            except OSError as error:
                self._broken.set_exception(error)
            else:
                self._owner.sent(shown or message, routine)
