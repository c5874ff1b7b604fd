"""Tells the crew of files that are missing, damaged or changed, and of machines that are still fetching."""

import asyncio
from collections.abc import Iterator

from showctl.content.media.show_files import files_to_come, music_files, slide_files
from showctl.content.wording import counted
from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.media.library import FAILED, Library
from showctl.controller.media.playable import Playable
from showctl.controller.media.transfers import FETCH_AHEAD
from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.protocol.base import Message
from showctl.protocol.media import FetchReport, ShowFile
from showctl.protocol.outputs import OutputReport
from showctl.protocol.roles import PRODUCER, Viewer
from showctl.protocol.status import Row, Section

MAX_OBJECTIONS, MAX_NAMES = 10, 5


class MediaStatus(Service):
    messages = (FetchReport, OutputReport)

    def __init__(
        self, live: LiveShow, library: Library, playable: Playable, alarms: Alarms, *, replay: bool = False
    ) -> None:
        super().__init__(alarms)
        self._live, self._library, self._replay = live, library, replay
        self._reports: dict[Peer, FetchReport] = {}
        self._missing: dict[ShowFile, str] = {}
        self._changed: dict[ShowFile, str] = {}
        self._doubtful: dict[ShowFile, str] = {}
        """Each with the place that names it."""
        self._playable = playable
        self._announced: tuple[str, ...] = ()
        library.searched.connect(self._review_soon)
        # Clients are sent a new list, and report again.
        library.changed.connect(self._reports.clear)

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.role in FETCH_AHEAD and isinstance(message, FetchReport):
            self._reports[peer] = message
        elif peer.viewer.role == "output" and isinstance(message, OutputReport):
            self._playable.audio_devices[peer] = message.devices
            self._review_soon()

    def left(self, peer: Peer) -> None:
        self._reports.pop(peer, None)
        self._playable.audio_devices.pop(peer, None)

    def beat(self) -> None:
        if self._playable.has_news:
            self._review_soon()
        alarms = self._alarm_texts()
        for alarm in alarms:
            if alarm not in self._announced:
                self.alarms.announce(alarm)
        self._announced = alarms

    def section(self, viewer: Viewer) -> Section | None:
        if not self._library.listed:
            return None
        here = f"{len(self._library.files.found)} of {counted(len(self._library.listed), 'file')} on this machine"
        rows = [Row("Files", "lost" if self._missing and self._on_air else "", here)]
        objections = list(self._file_objections()) if self._on_air else []
        if (more := len(objections) - MAX_OBJECTIONS) > 0:
            objections[MAX_OBJECTIONS:] = [f"And {counted(more, 'more problem')}: run `showctl check`."]
        for peer, report in self._reports.items():
            if failure := self._failure(peer):
                rows.append(Row(_name(peer), "lost", "Could not fetch a file"))
                objections.append(failure)
            elif report.waiting:
                files = counted(report.waiting, "file")
                rows.append(Row(_name(peer), "waiting", f"Fetching: {files} to go, {report.percent}% of this one"))
                objections.append(f"{_name(peer)} is still fetching {files}.")
        return Section("Media", tuple(rows), alarms=self._alarm_texts(), objections=tuple(objections))

    @property
    def _on_air(self) -> bool:
        """False for a standby, which may still be fetching. The primary's crew see how that goes."""
        return self._live.active or self._replay

    def _review_soon(self) -> None:
        if not self.tasks.busy:
            self.tasks.spawn(FAILED, self._review())

    async def _review(self) -> None:
        found, listed = self._library.files.found, self._library.listed
        missing = [file for file in listed if file not in found]
        changed = [file for file, here in found.items() if file.sha256 not in ("", here.sha256)]
        needed: dict[ShowFile, str] = {}
        self._playable.judge_new_files()
        doubtful = self._playable.doubtful()
        if missing or changed or doubtful:
            card = self._live.views.stage(PRODUCER).card
            needed = await asyncio.to_thread(files_to_come, self._live.show, card.id if card else "")
        self._missing = {file: needed[file] for file in missing if file in needed}
        self._changed = {file: needed[file] for file in changed if file in needed}
        self._doubtful = {file: needed[file] for file in doubtful if file in needed}

    def _file_objections(self) -> Iterator[str]:
        plan = self._live.show.plan
        fixed, slides = [*plan.theme.used_files(), *music_files(plan)], slide_files(plan)
        for file, place in self._missing.items():
            source = "slide" if file in slides else "sheet"
            remedy = "Put it back." if file in fixed else f"Put it there, or correct the {source} and reload."
            yield f"{place}: The media file {file.hint or file.path} is missing. {remedy}"
        for file, place in self._changed.items():
            # The theme and the music cannot be reloaded, so there would be no way to clear the objection.
            if file not in fixed:
                yield f"{place}: The media file {file.hint or file.path} has changed. Reload the sheet to accept it."
        yield from self._playable.objections(self._doubtful)

    def _alarm_texts(self) -> tuple[str, ...]:
        alarms = [self._failure(peer) for peer in self._reports]
        if self._missing and self._on_air:
            alarms.append(f"Not found, so left out of the show: {_names(list(self._missing))}. Put the files back.")
        if self._on_air and (damaged := self._playable.damaged(self._doubtful)):
            alarms.append(f"Damaged or half copied: {_names(list(damaged))}. Copy the files again.")
        return tuple(filter(None, alarms))

    def _failure(self, peer: Peer) -> str:
        """What a client could not fetch. A file that is missing here too has its own alarm."""
        here = self._library.by_hash
        failures = [each for each in self._reports[peer].failures if each.sha256 in here]
        if not failures:
            return ""
        return f"{_name(peer)} could not fetch {_names([here[each.sha256] for each in failures])}. {failures[0].reason}"


def _name(peer: Peer) -> str:
    return "The standby" if peer.viewer.role == "standby" else peer.hello.name or "A display"


def _names(files: list[ShowFile]) -> str:
    names = ", ".join(file.name for file in files[:MAX_NAMES])
    return f"{names} and {len(files) - MAX_NAMES} more" if len(files) > MAX_NAMES else names
