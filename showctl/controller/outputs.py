"""The pictures and their sound: what each output is told, and how the crew see them."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any, get_args

import tomlkit
from msgspec import structs

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.media.library import Library
from showctl.controller.peers import Peer, Peers
from showctl.controller.rig_file import RigFile
from showctl.controller.service import Handlers, Service
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import SCREEN, SOUND
from showctl.engine.director import Origin
from showctl.engine.lock import disabled_by_lock, require_unlocked
from showctl.engine.music import playlists
from showctl.engine.records import Record
from showctl.protocol.actions import Action, Choice, Input
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal, name_key, short_text, whole_number
from showctl.protocol.messages import CuesFired
from showctl.protocol.music import TRACK_ROW
from showctl.protocol.outputs import Briefing, OutputKind, OutputReport, OutputSettings, SoundSettings
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

BRIEFED = ("output", "audience", "player", "producer", "host", "scorekeeper")
SOUND_USAGE = "Write it as: sound mute, sound unmute, sound level 0-100 or sound device [NAME]"


class Outputs(Service):
    messages = (OutputReport,)

    def __init__(
        self, live: LiveShow, peers: Peers, library: Library, clock: ShowClock, rig_file: RigFile, alarms: Alarms
    ) -> None:
        super().__init__(alarms)
        self._live, self._peers, self._clock, self._rig_file = live, peers, clock, rig_file
        self._library = library
        self._briefed: dict[Peer, Briefing] = {}
        self._reports: dict[Peer, OutputReport] = {}
        self._sound: SoundSettings = self._rig_file.rig.sound
        self._screens: dict[str, str] = {}
        """Those chosen during this run. Like the sound, they hold even if the rig cannot be saved."""

    def joined(self, peer: Peer) -> None:
        self._briefed.pop(peer, None)
        self._brief()

    def left(self, peer: Peer) -> None:
        self._briefed.pop(peer, None)
        self._reports.pop(peer, None)
        self._brief()

    def beat(self) -> None:
        self._brief()

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.role == "output" and isinstance(message, OutputReport):
            self._reports[peer] = message

    def published(self, record: Record) -> None:
        if record.cues:
            for peer in self._outputs():
                self._peers.send(peer, CuesFired(record.cues))

    def handlers(self) -> Handlers:
        return {SOUND: self._set_sound, SCREEN: self._set_screen}

    def section(self, viewer: Viewer) -> Section:
        running = self._outputs()
        names = {name_key(peer.hello.name) for peer in running}
        absent = [output.name for output in self._rig_file.rig.output if name_key(output.name) not in names]
        rows = [self._row(peer) for peer in running]
        rows += [Row(name, "off", "Not running") for name in absent]
        faults = tuple(f"{peer.hello.name}: {fault}" for peer in running for fault in self._report(peer).faults)
        # With no picture at all, the System section objects.
        objections = (*faults, *(f"The display '{name}' is not running." for name in absent if running))
        return Section(
            "Displays", (*rows, *self._music_rows(), self._sound_row()), alarms=faults, objections=objections
        )

    def _outputs(self) -> list[Peer]:
        return [peer for peer in self._peers if peer.viewer.role == "output"]

    def _report(self, peer: Peer) -> OutputReport:
        return self._reports.get(peer, OutputReport("Opening"))

    def _silent(self, peer: Peer) -> bool:
        return peer.is_lost(self._clock.now())

    def _settings(self, name: str) -> OutputSettings:
        """An output that the rig does not list takes its kind from its name, such as `stage` or `podium-2`."""
        key = name_key(name)
        settings = next((output for output in self._rig_file.rig.output if name_key(output.name) == key), None)
        if settings is None:
            word, _, seat = key.partition("-")
            kind: OutputKind = next((kind for kind in get_args(OutputKind) if kind in (key, word)), "programme")
            settings = OutputSettings(kind, kind, seat=max(1, int(seat[:3])) if seat.isdecimal() else 1)
        return structs.replace(settings, screen=self._screens.get(key, settings.screen))

    def _speaker(self) -> Peer | None:
        order = [name_key(name) for name in (self._sound.output, *(each.name for each in self._rig_file.rig.output))]

        def rank(peer: Peer) -> tuple[bool, int]:
            key = name_key(peer.hello.name)
            return self._silent(peer), order.index(key) if key in order else len(order)

        return min(self._outputs(), key=rank, default=None)

    def _brief(self) -> None:
        show, speaker = self._live.show, self._speaker()
        files = self._library.files
        theme = files.in_theme(show.plan.theme)
        dealt = (media for each in show.game.questions.values() for media in (each.media, each.answer_media) if media)
        slides = (media for slide in show.plan.slides.values() for media in slide.media)
        media = tuple(each.at(files.locate(each.file)) for each in dict.fromkeys((*dealt, *slides)))
        for peer in self._peers:
            briefing = Briefing(theme)
            if peer.viewer.role == "output":
                briefing = Briefing(theme, self._settings(peer.hello.name), None, media)
            if peer is speaker:
                music = tuple(each.with_files(files.locate) for each in playlists(show.plan))
                briefing = structs.replace(briefing, sound=self._sound, playlists=music)
            if peer.viewer.role in BRIEFED and self._briefed.get(peer) != briefing:
                self._briefed[peer] = briefing
                self._peers.send(peer, briefing)

    def _set_sound(self, origin: Origin, setting: str, value: str) -> Awaitable[None] | None:
        change: dict[str, Any]
        if setting == "device":
            require_unlocked(self._live.decided)
            change = {"device": short_text(value, "A device's name", 200)}
        elif setting == "level" and value:
            change = {"level": whole_number(value, "The level", 0, 100)}
        elif setting in ("mute", "unmute") and not value:
            change = {"mute": setting == "mute"}
        else:
            raise Refusal(SOUND_USAGE)
        self._sound = structs.replace(self._sound, **change)
        return self._apply(lambda rig: rig.setdefault("sound", tomlkit.table()).update(change))

    def _set_screen(self, origin: Origin, name: str, screen: str) -> Awaitable[None] | None:
        key = name_key(name)
        peer = next((peer for peer in self._outputs() if name_key(peer.hello.name) == key), None)
        if peer is None:
            raise Refusal(f"No display called '{name}' is running.")
        screens = self._report(peer).screens
        if screen and screen not in screens:
            raise Refusal(f"There is no screen '{screen}' there. The screens are: {', '.join(screens)}.")
        self._screens[key] = screen
        listed = self._rig_file.rig.output

        def edit(rig: tomlkit.TOMLDocument) -> None:
            if "output" not in rig:
                rig["output"] = [{"name": output.name} for output in listed]
            tables: Any = rig["output"]
            for table, output in zip(tables, listed, strict=False):
                if name_key(output.name) == key:
                    table["screen"] = screen

        return self._apply(edit)

    def _apply(self, edit: Callable[[tomlkit.TOMLDocument], None]) -> Awaitable[None] | None:
        """Tells the outputs of a change, and saves it to the rig unless this is a replay."""
        self._brief()
        return self._rig_file.rewrite(edit) if self._live.active else None

    def _row(self, peer: Peer) -> Row:
        name, report = peer.hello.name, self._report(peer)
        if self._silent(peer):
            return Row(name, "lost", "Not answering")
        choices = (Choice((), "In a window"), *(Choice((screen,), screen) for screen in report.screens))
        screen = Input("choice", "Screen", choices=choices)
        move = SCREEN.action(
            self._live.show.game, Button("Choose screen", words=(name,), inputs=(screen,), group="setup")
        )
        where = report.place if peer.local else f"{report.place}, at {peer.address}"
        return Row(name, "lost" if report.faults else "good", where, actions=(move,))

    def _music_rows(self) -> Iterator[Row]:
        """The track that the display says it is playing."""
        if self._live.show.music and (speaker := self._speaker()) and (track := self._report(speaker).track):
            yield Row(TRACK_ROW, detail=track)

    def _sound_row(self) -> Row:
        sound, speaker = self._sound, self._speaker()
        devices = self._report(speaker).devices if speaker else ()
        actions = tuple(self._sound_actions(devices))
        if speaker is None or not devices:
            return Row("Sound", "off", "No audio device" if speaker else "No display is running", actions=actions)
        detail = f"Level {sound.level}, from {speaker.hello.name} on {sound.device or 'the default device'}"
        return Row("Sound", "off" if sound.mute else "good", "Muted" if sound.mute else detail, actions=actions)

    def _sound_actions(self, devices: tuple[str, ...]) -> Iterator[Action]:
        show, order = self._live.show, "unmute" if self._sound.mute else "mute"
        yield SOUND.action(show.game, Button(order.capitalize(), words=(order,), group="setup"))
        level = Input("number", "Level", 0, 100, value=str(self._sound.level))
        yield SOUND.action(show.game, Button("Set level", words=("level",), inputs=(level,), group="setup"))
        if devices:
            choices = (Choice((), "The default device"), *(Choice((device,), device) for device in devices))
            device = Input("choice", "Device", choices=choices)
            choose = Button("Choose device", words=("device",), inputs=(device,), group="setup")
            yield SOUND.action(show.game, choose, disabled_by_lock(show))
