"""Knows which of the show's files will not play: those that are damaged, and sounds with no audio device.

It also knows how long each clip is.
"""

import threading
from collections.abc import Iterator, Mapping

from showctl.content.media.verdicts import Verdict, damage_text, judge, silence_text
from showctl.controller.media.library import Library
from showctl.controller.peers import Peer
from showctl.protocol.media import ShowFile


class Playable:
    def __init__(self, library: Library) -> None:
        self.audio_devices: dict[Peer, tuple[str, ...]] = {}
        """By display. Only the one that plays the sound reports any."""
        self._library = library
        self._verdicts: dict[ShowFile, Verdict] = {}
        """By the file as it is on this machine, so that one whose copying has finished is judged again."""
        self._judged: set[ShowFile] = set()
        self._judging: threading.Thread | None = None
        self.is_slow = False
        """The files are taking long enough for go/no-go to say that it does not know yet."""
        self.has_news = False

    def judge_new_files(self) -> None:
        """Begins to, on a thread that the end of the show need not wait for."""
        new = [file for file in self._library.files.found.values() if file not in self._judged]
        self.has_news, self.is_slow = False, bool(new and self._judging and self._judging.is_alive())
        if new and not self.is_slow:
            self._judging = threading.Thread(target=self._judge, args=(new,), name="media check", daemon=True)
            self._judging.start()
        self._library.take_verdicts(self._by_listing())

    def seconds(self, file: ShowFile) -> float | None:
        """How long a clip's file lasts, once that is known."""
        return self._verdicts.get(self._library.files.locate(file), Verdict()).seconds

    def can_air(self, file: ShowFile) -> bool:
        return self._library.files.can_air(file)

    def doubtful(self) -> list[ShowFile]:
        """The files that `objections` would name, if they were still to come."""
        silent = self._is_silent
        return [file for file, verdict in self._by_listing().items() if verdict.fault or (silent and verdict.has_sound)]

    def damaged(self, to_come: Mapping[ShowFile, str]) -> dict[ShowFile, Verdict]:
        return {file: verdict for file, verdict in self._by_listing(to_come).items() if verdict.fault}

    def objections(self, to_come: Mapping[ShowFile, str]) -> Iterator[str]:
        if self._is_silent and (silence := silence_text(to_come, self._by_listing(to_come))):
            yield f"No display has an audio device, so {silence}"
        for file, verdict in self.damaged(to_come).items():
            yield damage_text(to_come[file], file, verdict)
        if self.is_slow:
            yield "The media files are still being checked."

    @property
    def _is_silent(self) -> bool:
        """With no display at all, the System section objects."""
        return bool(self.audio_devices) and not any(self.audio_devices.values())

    def _by_listing(self, files: Mapping[ShowFile, object] | None = None) -> dict[ShowFile, Verdict]:
        """The verdicts so far, by each file as the show names it."""
        found, verdicts = self._library.files.found, self._verdicts
        return {
            file: verdicts[found[file]] for file in (found if files is None else files) if found.get(file) in verdicts
        }

    def _judge(self, files: list[ShowFile]) -> None:
        try:
            self._verdicts = self._verdicts | judge(files)
        finally:
            self._judged, self.has_news = self._judged | set(files), True
