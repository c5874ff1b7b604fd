"""Plays the show's sound, in the one output that is told to."""

import threading
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTemporaryDir, QUrl, Signal
from PySide6.QtMultimedia import QAudioDevice, QAudioOutput, QMediaDevices, QSoundEffect

from graphics.sound import THINK, audible, thinking
from graphics.sound.speaker import Speaker
from graphics.source import ShowSource
from showctl.protocol.base import Message
from showctl.protocol.messages import CuesFired
from showctl.protocol.outputs import SoundSettings
from showctl.protocol.theme import Theme


class QtSpeaker(Speaker):
    _composed = Signal(list, list)

    def __init__(self, source: ShowSource, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self.effects: dict[str, QSoundEffect] = {}
        self.clip_output: QAudioOutput = QAudioOutput(self)
        self._source = source
        self._settings: SoundSettings | None = None
        self._volume, self._clip_gain = 0.0, 1.0
        self._names: list[str] = []
        self._unreadable: list[str] = []
        self._files = theme.used_files()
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
        return faults

    def set(self, settings: SoundSettings | None) -> None:
        self._settings = settings
        self._apply()

    def set_clip_gain(self, gain: float) -> None:
        self._clip_gain = gain
        self.clip_output.setVolume(self._volume * gain)

    def _compose(self, theme: Theme) -> None:
        from graphics.sound.bank import load_sounds
        from graphics.sound.loudness import write_wave

        sounds, unreadable = load_sounds(theme)
        for number, samples in enumerate(sounds.values()):
            write_wave(Path(self._folder.filePath(f"{number}.wav")), [samples])
        # The output may have closed meanwhile.
        with suppress(RuntimeError):
            self._composed.emit(list(sounds), unreadable)

    def _take(self, names: list[str], unreadable: list[str]) -> None:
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
        # Squared, a level sounds about as loud as its number says.
        self._volume = volume = 0 if settings is None or settings.mute else (settings.level / 100) ** 2
        self.clip_output.setDevice(device)
        self.set_clip_gain(self._clip_gain)
        if not self.effects or next(iter(self.effects.values())).audioDevice() != device:
            self._load(device)
        for effect in self.effects.values():
            effect.setVolume(volume)
        self._follow()
        self.changed.emit()

    def _receive(self, message: Message) -> None:
        if isinstance(message, CuesFired) and self._settings:
            for name in audible(message.cues) & self.effects.keys():
                self.effects[name].play()

    def _follow(self) -> None:
        view, music = self._source.view, self.effects.get(THINK)
        if music is None:
            return
        if not (self._settings and self._source.live and view and thinking(view)):
            music.stop()
        elif not music.isPlaying():
            music.play()
