"""Plays the show's sound, in the one output that is told to."""

import threading
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTemporaryDir, QUrl, QVariantAnimation, Signal
from PySide6.QtMultimedia import QAudioDevice, QAudioOutput, QMediaDevices, QSoundEffect

from graphics.sound import THINK, audible, thinking
from graphics.sound.music import with_thinking_music
from graphics.sound.music_process import MusicProcess
from graphics.sound.player_messages import Settings
from graphics.sound.speaker import Speaker
from graphics.source import ShowSource
from showctl.protocol.base import Message
from showctl.protocol.messages import CuesFired
from showctl.protocol.music import Music, Playlist, loudness_factor
from showctl.protocol.outputs import SoundSettings
from showctl.protocol.theme import Theme


class QtSpeaker(Speaker):
    _composed = Signal(list, list, list)

    def __init__(self, source: ShowSource, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self.effects: dict[str, QSoundEffect] = {}
        self.clip_output: QAudioOutput = QAudioOutput(self)
        self._source = source
        self._settings: SoundSettings | None = None
        self._volume, self._clip_gain = 0.0, 1.0
        self._device = ""
        self._names: list[str] = []
        self._unreadable: list[str] = []
        self._theme, self._files = theme, theme.used_files()
        self._duck_seconds: dict[str, float] = {}
        self._playlists: tuple[Playlist, ...] = ()
        self._music: Music | None = None
        self._player = MusicProcess(source, self)
        self._player.reported.connect(self.changed)
        self._fading: set[str] = set()
        self._fade = QVariantAnimation(self, startValue=1.0, endValue=0.0)
        self._fade.valueChanged.connect(self._set_volumes)
        self._folder = QTemporaryDir()
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._apply)
        self._composed.connect(self._take)
        source.received.connect(self._receive)
        source.viewed.connect(self._follow)
        source.live_changed.connect(self._follow)
        threading.Thread(target=self._compose, args=(theme,), name="stings", daemon=True).start()

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(device.description() for device in QMediaDevices.audioOutputs())

    @property
    def faults(self) -> list[str]:
        names = [file.name for file in self._files if file.path in self._unreadable]
        faults = [f"The sound {name} cannot be read. Save it as WAV or MP3." for name in names]
        if self._settings and self._settings.device and self._chosen() is None:
            faults.append(f"The audio device '{self._settings.device}' is not connected, so the default one plays.")
        return [*faults, *self._player.report.faults]

    @property
    def track(self) -> str:
        return self._player.report.track

    def set(self, settings: SoundSettings | None, playlists: tuple[Playlist, ...] = ()) -> None:
        self._settings, self._playlists = settings, with_thinking_music(playlists, self._theme)
        self._apply()

    def set_clip_gain(self, gain: float) -> None:
        self._clip_gain = gain
        self._set_volumes()

    def _set_volumes(self) -> None:
        levels = (self._music or Music()).levels
        self.clip_output.setVolume(self._volume * self._clip_gain * loudness_factor(levels.clips))
        for name, effect in self.effects.items():
            fade = self._fade.currentValue() ** 2 if name in self._fading else 1
            effect.setVolume(self._volume * loudness_factor(levels.stings) * fade)

    def _compose(self, theme: Theme) -> None:
        from graphics.sound.bank import load_sounds
        from graphics.sound.loudness import write_wave
        from graphics.sound.mixer import duck_seconds

        sounds, unreadable = load_sounds(theme)
        for number, samples in enumerate(sounds.values()):
            write_wave(Path(self._folder.filePath(f"{number}.wav")), [samples])
        # The output may have closed meanwhile.
        with suppress(RuntimeError):
            self._composed.emit(list(sounds), list(map(duck_seconds, sounds.values())), unreadable)

    def _take(self, names: list[str], seconds: list[float], unreadable: list[str]) -> None:
        self._duck_seconds = dict(zip(names, seconds, strict=True))
        self._names, self._unreadable = names, unreadable
        self._apply()

    def _load(self, device: QAudioDevice) -> None:
        """Loads each sound for this device. With none it loads nothing, since each effect would print an error."""
        for effect in self.effects.values():
            effect.stop()
            effect.deleteLater()
        self.effects = {}
        for number, name in enumerate(() if device.isNull() else self._names):
            effect = self.effects[name] = QSoundEffect(device, self)
            effect.setSource(QUrl.fromLocalFile(self._folder.filePath(f"{number}.wav")))
            effect.setLoopCount(QSoundEffect.Loop.Infinite.value if name == THINK else 1)

    def _chosen(self) -> QAudioDevice | None:
        wanted = self._settings.device.casefold() if self._settings else ""
        matches = (device for device in QMediaDevices.audioOutputs() if wanted in device.description().casefold())
        return min(matches, key=lambda device: len(device.description()), default=None) if wanted else None

    def _apply(self) -> None:
        settings, device = self._settings, self._chosen() or QMediaDevices.defaultAudioOutput()
        self._volume = 0 if settings is None or settings.mute else loudness_factor(settings.level)
        self.clip_output.setDevice(device)
        self._device = "" if settings is None else bytes(device.id().data()).hex()
        if not self.effects or next(iter(self.effects.values())).audioDevice() != device:
            self._load(device)
        self._set_volumes()
        self._follow()
        self.changed.emit()

    def _receive(self, message: Message) -> None:
        if isinstance(message, CuesFired) and self._settings:
            for name in audible(message.cues) & self.effects.keys():
                if name in self._fading:
                    self._fading.remove(name)
                    self._set_volumes()
                self.effects[name].play()
                self._player.duck(self._duck_seconds[name])

    def _follow(self) -> None:
        view = self._source.view
        self._follow_music(view.music if view else None)
        if (think := self.effects.get(THINK)) is None:
            return
        if not (self._settings and self._source.live and view and thinking(view)) or self._music:
            think.stop()
        elif not think.isPlaying():
            think.play()

    def _follow_music(self, music: Music | None) -> None:
        before, self._music = self._music, music
        self._player.set(Settings(self._device, self._volume, self._playlists) if music and self._device else None)
        if music and before and music.faded and not before.faded:
            self._fading = {name for name, effect in self.effects.items() if effect.isPlaying()}
            self._fade.stop()
            self._fade.setDuration(max(1, round(1000 * music.fade_seconds)))
            self._fade.start()
        if music != before:
            self._set_volumes()
