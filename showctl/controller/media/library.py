"""Keeps track of where the show's files are on this machine. It reads the disk only on another thread."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from showctl.content.media.cache import MediaCache
from showctl.content.media.search import FileSearch, Found
from showctl.content.media.show_files import LocalFiles, all_files
from showctl.content.media.verdicts import Verdict
from showctl.content.media.whereabouts import Whereabouts
from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.service import Service
from showctl.controller.settings import Settings
from showctl.controller.signals import Signal
from showctl.engine.show import Show
from showctl.protocol.media import ShowFile

SEARCH_SECONDS, REST_SECONDS = 2.0, 0.1
"""The longest and the shortest time between two searches."""
START_SECONDS = 1.0
"""A show opens without its files if the disk takes longer than this to list them."""
FAILED = "The show's files could not be checked"


class Library(Service):
    def __init__(self, live: LiveShow, settings: Settings, alarms: Alarms) -> None:
        super().__init__(alarms)
        self.files = LocalFiles()
        self.listed: list[ShowFile] = []
        """Every file that the show names, the most urgent first."""
        self.by_hash: dict[str, ShowFile] = {}
        """Those that are here."""
        self.changed: Signal[[]] = Signal()
        self.judged: Signal[[]] = Signal()
        """More is known of which files are damaged, or of how long clips last."""
        self.searched: Signal[[]] = Signal()
        """After each full search, whether or not anything has changed."""
        self._live, self._settings, self._cache = live, settings, MediaCache()
        self._listed_for: Show | None = None
        self._search_wanted, self._looked_once = asyncio.Event(), asyncio.Event()
        live.views_changed.connect(lambda records: self._search_if_questions_changed())

    async def start(self) -> None:
        self.tasks.spawn(FAILED, self._watch())
        with suppress(TimeoutError):
            await asyncio.wait_for(self._looked_once.wait(), START_SECONDS)

    def search_soon(self) -> None:
        self._search_wanted.set()

    def take_verdicts(self, verdicts: Mapping[ShowFile, Verdict]) -> None:
        damaged = frozenset(file for file, verdict in verdicts.items() if verdict.fault)
        seconds = {file: verdict.seconds for file, verdict in verdicts.items() if verdict.seconds is not None}
        if (files := replace(self.files, damaged=damaged, seconds=seconds)) != self.files:
            self.files = files
            self.judged.emit()

    def keep_primary_hashes(self, hashes: Mapping[str, str]) -> None:
        """Saves which file the primary uses for each path in the log, which may have no hash or an old one."""

        async def save() -> None:
            # On a full disk the fetching fails too, and that is reported.
            with suppress(OSError):
                await asyncio.to_thread(self._cache.write_hashes, self._live.show.id, hashes)
            self.search_soon()

        self.tasks.spawn(FAILED, save())

    def _search_if_questions_changed(self) -> None:
        if self._has_other_questions(self._live.show):
            self.search_soon()

    def _has_other_questions(self, show: Show) -> bool:
        old = self._listed_for
        return old is None or old.plan is not show.plan or old.game.questions is not show.game.questions

    async def _watch(self) -> None:
        with self.alarms.guard(FAILED):
            await self._search(quickly=True)
        self._looked_once.set()
        while True:
            self._search_wanted.clear()
            with self.alarms.guard(FAILED):
                await self._search(quickly=False)
                self.searched.emit()
            await asyncio.sleep(REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._search_wanted.wait(), SEARCH_SECONDS if self.listed else None)

    async def _search(self, *, quickly: bool) -> None:
        show, listed = self._live.show, self.listed
        if self._has_other_questions(show):
            listed = await asyncio.to_thread(all_files, show)
        found = await asyncio.to_thread(self._find, show, listed, quickly) if listed else {}
        self._listed_for = show
        if (listed, found) != (self.listed, self.files.found):
            self.listed, self.files = listed, replace(self.files, found=found)
            self.by_hash = {file.sha256: file for file in found.values()}
            self.changed.emit()

    def _find(self, show: Show, files: list[ShowFile], quickly: bool) -> Found:
        whereabouts = Whereabouts(show.plan.source, self._settings.log_path, self._settings.show_path)
        search = FileSearch(whereabouts, show.id, self._cache)
        return search.find_quickly(files) if quickly else search.find(files)
