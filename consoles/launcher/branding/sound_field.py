"""One of the show's sounds: ours, none, or a file."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from platformdirs import user_music_path

from consoles.launcher.media.audition import PlayButton
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, choose_file
from graphics.sound.bank import MAX_SOUND_SECONDS, read_audio
from graphics.sound.files import UnreadableSound
from graphics.sound.stings import COMPOSITIONS
from graphics.sound.synth import Samples
from showctl.errors import Unusable
from showctl.offline import MEDIA_KINDS, add_media
from showctl.protocol.panels import Media

CHOOSE = ...
SOUNDS = f"Sounds ({' '.join(f'*{ending}' for ending, kind in MEDIA_KINDS.items() if kind == 'audio')})"


class SoundMenu(Menu):
    def __init__(
        self, name: str, path: str | None, folder: Path, tasks: Tasks, changed: Callable[[str | None], object]
    ) -> None:
        """`path` is from the show's folder. It is empty for silence, and None for the theme's own sound."""
        super().__init__({}, None, self._chosen)
        self._name, self._path, self._folder, self._tasks, self._changed = name, path, folder, tasks, changed
        self.play = PlayButton(tasks, self._sound)
        self._present()

    def _present(self) -> None:
        own = {self._path: PurePosixPath(self._path).name} if self._path else {}
        self.offer({None: "The usual sound", "": "No sound", **own, CHOOSE: "Choose a file…"}, self._path)
        self.play.setEnabled(self._path != "")

    def _chosen(self, value: object) -> None:
        if value is not CHOOSE:
            self._set(value if isinstance(value, str) else None)
            return
        self._present()
        if file := choose_file(self, "Choose a sound", user_music_path(), SOUNDS):
            self._tasks.in_background(lambda: self._add(file), lambda media: self._set(media.hint), owner=self)

    def _add(self, file: Path) -> Media:
        if MEDIA_KINDS.get(file.suffix.casefold()) != "audio":
            raise Unusable(f"{file.name} is not a sound. Choose a file such as an MP3 or WAV.")
        return add_media(file, self._folder)

    def _set(self, path: str | None) -> None:
        self._path = path
        self._present()
        self._changed(path)

    def _sound(self) -> list[Samples]:
        if not self._path:
            return [COMPOSITIONS[self._name]()]
        if (samples := read_audio(str(self._folder / self._path), MAX_SOUND_SECONDS)) is None:
            raise UnreadableSound(self._path)
        return [samples]
