"""Asks the crew before a window closes in mid-show, and offers to reopen one that has closed."""

from typing import NamedTuple

from msgspec import structs

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.parts.freezes import Freezes, is_in_mid_show, is_sent_by, is_supervised
from showctl.controller.parts.supervisor_pipes import SupervisorPipes
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Handlers, Service
from showctl.engine.commands.catalogue import gives_way
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import WINDOW
from showctl.engine.director import Origin
from showctl.protocol.actions import Action
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.parts import CLOSE_QUESTION_SECONDS, CloseAnswer, CloseWanted, PartName
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

REOPEN = Button("Reopen", words=("reopen",), group="setup")
LEAVE_CLOSED = Button("Leave it closed", words=("close",), group="setup")
KEEP_OPEN = Button("Keep it open", words=("keep",), group="setup")
CLOSE = Button("Close it", words=("close",), group="setup", tone="wrong")


class Question(NamedTuple):
    part: PartName
    text: str
    expires: float


class Windows(Service):
    """The question is a notice on the consoles, so it is never on air, and Hold still works."""

    messages = (CloseWanted,)

    def __init__(
        self,
        live: LiveShow,
        peers: Peers,
        freezes: Freezes,
        supervisor: SupervisorPipes,
        clock: ShowClock,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._freezes, self._supervisor, self._clock = live, peers, freezes, supervisor, clock
        self._questions: dict[Peer, Question] = {}
        self._closed: list[PartName] = []
        self._under_alarm: list[PartName] = []

    def handlers(self) -> Handlers:
        return {WINDOW: self._answer}

    def receive(self, peer: Peer, message: Message) -> None:
        if not isinstance(message, CloseWanted) or not is_sent_by(message.alive.part, peer):
            return
        if not (text := self._question_for(peer, message)):
            self._peers.send(peer, CloseAnswer("close"))
            return
        self._questions[peer] = Question(message.alive.part, text, self._clock.now() + CLOSE_QUESTION_SECONDS)
        # A full screen has no title bar, so whoever closes it twice may not have seen the question.
        can_be_asked = self._has_buttons and any(each.viewer.crew for each in self._peers)
        self._peers.send(peer, CloseAnswer("ask", text, repeat_closes=not (message.full_screen and can_be_asked)))

    def left(self, peer: Peer) -> None:
        self._questions.pop(peer, None)

    def beat(self) -> None:
        now = self._clock.now()
        self._questions = {peer: each for peer, each in self._questions.items() if each.expires > now}
        # A window may also have been opened again from a terminal.
        here = {each.alive.part for peer, each in self._freezes.connected.items() if peer.local}
        conditions = self._supervisor.conditions
        closed = [part for part in conditions if conditions[part] == "closed" and part not in here]
        before, self._closed = self._closed, closed
        self._under_alarm = [part for part in self._under_alarm if part in self._closed]
        for part in self._closed:
            if part not in before and self._is_needed(part):
                self._under_alarm.insert(0, part)
                self.alarms.announce(_closed_alarm(part))

    def section(self, viewer: Viewer) -> Section:
        rows = tuple(
            Row(str(part)[0].upper() + str(part)[1:], "off", "Closed", actions=self._offer(part, REOPEN))
            for part in self._closed
        )
        section = Section("Windows", rows, alarms=tuple(map(_closed_alarm, self._under_alarm)))
        if self._questions:
            question = max(self._questions.values(), key=lambda each: each.expires)
            part, notice, buttons = question.part, question.text, (KEEP_OPEN, CLOSE)
        elif self._under_alarm and self._has_buttons:
            part = self._under_alarm[0]
            notice, buttons = f"Reopen the {part}?", (REOPEN, LEAVE_CLOSED)
        else:
            return section
        # A notice is drawn with its section's primary actions.
        actions = tuple(structs.replace(action, primary=True) for action in self._offer(part, *buttons))
        return structs.replace(section, notice=notice, actions=actions)

    @property
    def _has_buttons(self) -> bool:
        return not gives_way(self._live.show, WINDOW.verb)

    def _offer(self, part: PartName, *buttons: Button) -> tuple[Action, ...]:
        named = (structs.replace(button, words=(*button.words, str(part))) for button in buttons)
        return tuple(WINDOW.action(self._live.show.game, button) for button in named) if self._has_buttons else ()

    def _is_needed(self, part: PartName) -> bool:
        """Before the show starts, a small crew close the consoles that they have no use for."""
        if part.kind == "display":
            return self._live.active and not self._live.show.all_shown
        return is_in_mid_show(self._live)

    def _question_for(self, peer: Peer, wanted: CloseWanted) -> str:
        part = wanted.alive.part
        if not is_in_mid_show(self._live):
            return ""
        if part.kind == "display":
            return f"Close the {part} in mid-game?"
        others = (
            other is not peer and each.alive.part.kind == "console" and is_supervised(each.alive, other)
            for other, each in self._freezes.connected.items()
        )
        is_last = is_supervised(wanted.alive, peer) and not any(others)
        return "Close the last console, and stop the show? It can be resumed." if is_last else ""

    def _answer(self, origin: Origin, choice: str, name: str) -> None:
        asked = [peer for peer, each in self._questions.items() if _is_called(each.part, name)]
        closed = [part for part in self._closed if _is_called(part, name)]
        if choice == "reopen":
            if not closed:
                raise Refusal(f"No window called '{name}' is closed." if name else "No window is closed.")
            for part in closed:
                self._supervisor.reopen(part)
        elif asked:
            for peer in asked:
                del self._questions[peer]
                self._peers.send(peer, CloseAnswer("close" if choice == "close" else "keep"))
        elif choice == "close" and closed:
            self._under_alarm = [part for part in self._under_alarm if part not in closed]
        else:
            raise Refusal("That window is not waiting to be closed.")


def _closed_alarm(part: PartName) -> str:
    return f"The {part} was closed."


def _is_called(part: PartName, name: str) -> bool:
    """By its name, with or without `display` or `console`. No name means any."""
    return name_key(name) in ("", name_key(part.name), name_key(str(part)))
