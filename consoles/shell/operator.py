"""A console's state: every view reaches the widgets through it, and every command leaves through it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic

from msgspec import structs
from PySide6.QtCore import QObject, QPoint, QRect, QTimer, Signal

from consoles.shell.cover import PrivacyCover, covered_section, covered_view
from consoles.shell.places import is_ruling
from graphics.keyboard import KeyboardBuzzers
from graphics.source import ShowSource
from showctl.protocol.actions import Action, Choice, Input
from showctl.protocol.base import Message
from showctl.protocol.buzzers import BuzzerKeys
from showctl.protocol.messages import Rejected, Reply
from showctl.protocol.outputs import Briefing
from showctl.protocol.status import Section
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

TICK_MS = 100
SETTLE_SECONDS = 0.35
"""Longer than a double tap, and shorter than it takes to read a new button and reach for it."""
LATE_TAP_SETTLES = 3
"""A slow second tap may come this many times later, so something new in the very same spot waits for that long."""
LATE_RULING_SETTLES = 5
"""A second operator's ruling may come this many times later than the first's, when it would fall on the next player."""
LATE_RULING = "Not counted: the last answer has just been settled. Check who this ruling is for, and give it again."
NOT_DURABLE = "Done, but not yet saved: the log cannot be written."


@dataclass(frozen=True)
class Request:
    """What the form is to ask for."""

    find: Callable[[], Action | None]
    """The action as it is offered now."""
    finish: Callable[[Action, tuple[str, ...]], None]
    """Takes the words that the inputs add."""
    suggestion: Choice | None = None


def identity(action: Action) -> tuple[str, ...]:
    """Identifies an action for as long as it stays on offer, whatever happens to its label, limits or token."""
    return (*action.words, *(f"<{each.kind}>" for each in action.inputs))


class Operator(QObject):
    viewed = Signal(object)
    """A new view. It is sent again when the connection, the keys or the cover change, since they affect drawing."""
    status_changed = Signal(object)
    ticked = Signal()
    asked = Signal(object)
    sent = Signal()
    told = Signal(str, bool)
    """A message about a command, and whether it was refused."""

    def __init__(self, source: ShowSource, cover: PrivacyCover | None, *, touch: bool) -> None:
        super().__init__()
        self.source, self.cover, self.touch = source, cover, touch
        self.view: View | None = None
        self.sections: tuple[Section, ...] = ()
        self.listed: tuple[tuple[str, Action], ...] = ()
        """Those of the crowd's list that is open, each with its row's name."""
        self.theme = Theme()
        self.rejection = ""
        self.typing = False
        self.decides_to_start = False
        """This operator is asked before starting with objections."""
        self.buzzers = KeyboardBuzzers(source, lambda: self.typing)
        self._tapped, self._tapped_point = float("-inf"), QPoint()
        self._awaited, self._has_ruled, self._settled_elsewhere = "", False, float("-inf")
        self._next_thing, self._has_sent, self._moved_elsewhere = "", False, float("-inf")
        source.viewed.connect(self._take_view)
        source.status_changed.connect(self._take_status)
        source.live_changed.connect(self.refresh)
        source.stopped_changed.connect(self._take_view)
        source.received.connect(self._receive)
        source.answered.connect(self._answered)
        if cover:
            cover.changed.connect(self.refresh)
        timer = QTimer(self)
        timer.timeout.connect(self.ticked)
        timer.start(TICK_MS)

    @property
    def covered(self) -> bool:
        return bool(self.cover and self.cover.active)

    @property
    def objections(self) -> list[str]:
        return [objection for section in self.sections for objection in section.objections]

    @property
    def started(self) -> bool:
        return not (self.view and self.view.crew and self.view.crew.started is None)

    @property
    def playing(self) -> bool:
        """The show has started, or there is a practice before it."""
        return self.started or bool(self.view and self.view.stage.card)

    def refresh(self) -> None:
        self._take_view()
        self._take_status()

    def actions(self) -> Iterator[Action]:
        """Yields every action of the view and the status, each with a label that can stand alone."""
        names = {score.player: score.name for score in self.view.stage.scores} if self.view else {}
        for action in self.view.actions if self.view else ():
            name = "" if action.player is None else names.get(action.player, action.words[-1])
            yield _within(name, action) if action.group == "player" else action
        for section in self.sections:
            yield from (_within(section.title, action) for action in section.actions)
            yield from (_within(row.label, action) for row in section.rows for action in row.actions)
        yield from (_within(name, action) for name, action in self.listed)

    def find(self, wanted: Action) -> Action | None:
        return next((action for action in self.actions() if identity(action) == identity(wanted)), None)

    def key_for(self, key: str) -> str:
        """Gives a shortcut's real key. One that a buzzer uses moves to a chord that no system keeps for itself."""
        *modifiers, last = key.upper().split("+")
        if last not in self.buzzers.keys or {"CTRL", "ALT", "META"} & set(modifiers):
            return key
        if key == "Space":
            return self.key_for("Return")
        return f"Alt+{key}" if len(last) == 1 else f"Ctrl+Shift+{key.split('+')[-1]}"

    def accepts_tap(self, since: float, area: QRect) -> bool:
        """Says whether a tap is deliberate, on something that has been in that area of the screen from `since`."""
        replaced = since >= self._tapped and area.contains(self._tapped_point)
        after_tap = SETTLE_SECONDS * (LATE_TAP_SETTLES if replaced else 1)
        return monotonic() >= max(since + SETTLE_SECONDS, self._tapped + after_tap)

    def is_second_press(self, first: float) -> bool:
        return monotonic() < first + SETTLE_SECONDS

    @property
    def has_just_moved_on(self) -> bool:
        """Whether the next thing has changed by another's doing, too lately for this operator to have read it."""
        return monotonic() < self._moved_elsewhere + SETTLE_SECONDS

    def is_late_second_press(self, first: float) -> bool:
        return monotonic() < first + SETTLE_SECONDS * LATE_TAP_SETTLES

    def note_tap(self, point: QPoint) -> None:
        self._tapped, self._tapped_point = monotonic(), point

    def choose(self, action: Action, suggestion: Choice | None = None) -> None:
        """Sends an action, or opens the form if it needs inputs or a confirmation."""
        # On a tablet, nobody wants a keyboard for something that they may leave out.
        needed = [each for each in action.inputs if not (self.touch and each.optional and each.kind == "text")]
        if action.disabled:
            self.told.emit(f"{action.disabled.rstrip('.')}.", True)
        elif is_ruling(action) and monotonic() < self._settled_elsewhere + SETTLE_SECONDS * LATE_RULING_SETTLES:
            self._settled_elsewhere = float("-inf")
            self.told.emit(LATE_RULING, True)
        elif needed or action.tone == "danger":
            self.asked.emit(Request(lambda: self.find(action), self.send, suggestion))
        else:
            self.send(action)

    def choose_among(self, title: str, options: Callable[[], Sequence[tuple[str, Action]]], about: str = "") -> None:
        """Asks which of several labelled actions is meant. Each keeps the token that it has now."""
        tokens = {identity(action): action.token for _, action in options()}

        def find() -> Action | None:
            choices = tuple(Choice(identity(action), label) for label, action in options())
            likeliest = next((label for label, action in options() if action.primary), "")
            return Action((), title, (Input("choice", about, choices=choices, value=likeliest),)) if choices else None

        def finish(chooser: Action, words: tuple[str, ...]) -> None:
            chosen = next(action for _, action in options() if identity(action) == words)
            self.choose(structs.replace(chosen, token=tokens.get(words, chosen.token)))

        self.asked.emit(Request(find, finish))

    def send(self, action: Action, words: Sequence[str] = ()) -> None:
        self._has_ruled |= is_ruling(action)
        self._has_sent = True
        self.sent.emit()
        self.source.submit((*action.words, *words), action.token)

    def _take_view(self) -> None:
        if (view := self.source.drawn_view()) is None:
            return
        if (awaited := _awaiting_ruling(view)) != self._awaited:
            if self._awaited and not self._has_ruled:
                self._settled_elsewhere = monotonic()
            self._awaited, self._has_ruled = awaited, False
        if (next_thing := next((each.label for each in view.actions if each.primary), "")) != self._next_thing:
            if self._next_thing and not self._has_sent:
                self._moved_elsewhere = monotonic()
            self._next_thing, self._has_sent = next_thing, False
        if self.cover:
            self.cover.follow(view)
        self.view = view = covered_view(view) if self.covered else view
        starts = not (self.playing or (view.crew and view.crew.goes_back))
        if self.decides_to_start and starts and self.objections:
            self.view = structs.replace(view, actions=tuple(map(_overruling, view.actions)))
        self.viewed.emit(self.view)

    def _take_status(self) -> None:
        objected = bool(self.objections)
        self.sections = tuple(map(covered_section, self.source.sections)) if self.covered else self.source.sections
        if objected != bool(self.objections):
            self._take_view()
        self.status_changed.emit(self.sections)

    def _receive(self, message: Message) -> None:
        if isinstance(message, Rejected):
            self.rejection = message.reason
        if isinstance(message, Briefing):
            self.theme = message.theme
        if isinstance(message, BuzzerKeys | Rejected | Briefing):
            self.refresh()

    def _answered(self, words: tuple[str, ...], reply: Reply) -> None:
        if reply.refusal or not reply.durable:
            self.told.emit(reply.refusal or NOT_DURABLE, bool(reply.refusal))


def _awaiting_ruling(view: View) -> str:
    """The name of whoever the main Right and Wrong are for."""
    if (ruling := next(filter(is_ruling, view.actions), None)) is None:
        return ""
    return "".join(ruling.words[1:2]) or next((score.name for score in view.stage.scores if score.responding), "")


def _within(owner: str, action: Action) -> Action:
    return structs.replace(action, label=f"{owner}: {action.label}") if owner else action


def _overruling(action: Action) -> Action:
    """Makes the action that starts the show ask for confirmation, for use while there are objections."""
    if action.words != ("next",):
        return action
    confirm = "The Go/no-go page lists problems that have not been fixed. Start anyway?"
    return structs.replace(action, label=f"{action.label} despite the no-go", tone="danger", confirm=confirm)
