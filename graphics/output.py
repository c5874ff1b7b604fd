"""One of the rig's outputs: its windows, its media and its sound, as the controller briefs it."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal
from PySide6.QtGui import QWindow

from graphics.art.lettering import family_of
from graphics.key_fill import open_pair
from graphics.keyboard import KeyboardBuzzers
from graphics.media.multimedia import multimedia_fault
from graphics.media.projector import Projector
from graphics.media.stills import is_picture
from graphics.picture import Picture
from graphics.placement import Placement, screen_names
from graphics.sound.speaker import Speaker
from graphics.source import ShowSource
from graphics.window import PictureWindow
from showctl.protocol.base import Message
from showctl.protocol.outputs import Briefing, OutputReport
from showctl.protocol.theme import Theme

RESTART = 3


class Output(QObject):
    """Opens the windows that its first briefing asks for, and reports faults to the crew, never on air."""

    opened = Signal(QWindow)

    def __init__(self, source: ShowSource, name: str, *, dedicated: bool = False) -> None:
        super().__init__(source)
        self.windows: list[QWindow] = []
        self.speaker: Speaker | None = None
        self._source, self._name, self._dedicated = source, name, dedicated
        self._briefing: Briefing | None = None
        self._reporting = QTimer(self, singleShot=True, interval=50)
        self._reporting.timeout.connect(self._report)
        self._keyboard = KeyboardBuzzers(source)
        source.received.connect(self._receive)

    def _receive(self, message: Message) -> None:
        if not isinstance(message, Briefing):
            return
        before, self._briefing = self._briefing, message
        if before is None:
            self._open(message)
        elif before.output.kind != message.output.kind:
            print(f"The rig has changed the kind of '{self._name}', which must be started again.", file=sys.stderr)
            QCoreApplication.exit(RESTART)
            return
        self.picture.brief(message.theme, message.output)
        for placement, screen in zip(
            self._placements, (message.output.screen, message.output.key_screen), strict=False
        ):
            placement.move_to(screen)
        self.projector.load_ahead(message.media)
        self._set_sound(message, before)
        self._changed()

    def _open(self, briefing: Briefing) -> None:
        self.picture: Picture
        if briefing.output.kind == "key-fill":
            fill, key = open_pair(self._source, briefing.output)
            self.picture, self.windows = fill.canvas.picture, [fill, key]
        else:
            window = PictureWindow(self._source, briefing.output)
            self.picture, self.windows = window.picture, [window]
        tiers = enumerate(self.windows, 0 if briefing.output.kind == "programme" else 1)
        self._placements = [Placement(window, tier, dedicated=self._dedicated) for tier, window in tiers]
        for each, placement, suffix in zip(self.windows, self._placements, ("", " key"), strict=False):
            each.setTitle(f"showctl {self._name}{suffix}")
            each.installEventFilter(self._keyboard)
            placement.changed.connect(self._changed)
            self.opened.emit(each)
        self.projector = Projector(self._source, self.picture)
        self.projector.changed.connect(self._changed)

    def _set_sound(self, briefing: Briefing, before: Briefing | None) -> None:
        if self.speaker and before and before.theme.sounds != briefing.theme.sounds:
            self.projector.set_audio_output(None)
            self.speaker.set(None)
            self.speaker.deleteLater()
            self.speaker = None
        if briefing.sound and self.speaker is None:
            self.speaker = self._open_speaker(briefing.theme)
            self.speaker.changed.connect(self._changed)
            self.projector.gain_changed.connect(self.speaker.set_clip_gain)
        if self.speaker:
            self.speaker.set(briefing.sound, briefing.playlists)
            self.projector.set_audio_output(self.speaker.clip_output if briefing.sound else None)

    def _open_speaker(self, theme: Theme) -> Speaker:
        if multimedia_fault():
            return Speaker(self)
        from graphics.sound.qt_speaker import QtSpeaker  # It imports Qt Multimedia.

        return QtSpeaker(self._source, theme, self)

    def _changed(self) -> None:
        self._reporting.start()

    def _report(self) -> None:
        assert self._briefing
        speaker = self.speaker if self._briefing.sound else None
        faults = [
            *(placement.fault for placement in self._placements),
            *self.projector.faults,
            *_theme_faults(self._briefing.theme),
            *(speaker.faults if speaker else ()),
        ]
        place = "; key: ".join(placement.description for placement in self._placements)
        devices, track = (speaker.devices, speaker.track) if speaker else ((), "")
        self._source.post(OutputReport(place, screen_names(), devices, tuple(filter(None, faults)), track))


def _theme_faults(theme: Theme) -> Iterator[str]:
    names = {file.path: file.name for file in theme.used_files()}
    looks = (theme.studio, theme.classroom)
    for path in theme.pictures():
        if not is_picture(path):
            yield f"The theme's picture {names[path]} cannot be read here."
    for font in dict.fromkeys(font for look in looks for font in (look.title_font, look.text_font, look.hand_font)):
        if not family_of(font):
            yield f"The theme's font '{names.get(font, font)}' is not on this machine, so another stands in."
