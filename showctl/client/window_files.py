"""Gives a window its views and briefings with paths that it can open, and fetches the files that they need."""

from collections.abc import Callable

from msgspec import structs

from showctl.client.fetcher import Fetcher
from showctl.content.media.files import MEDIA_KINDS
from showctl.protocol.base import Message
from showctl.protocol.media import FileList, ShowFile
from showctl.protocol.messages import Viewed
from showctl.protocol.outputs import Briefing
from showctl.protocol.roles import CREW


class WindowFiles:
    """A file that is not here yet has an empty path. Use it from one thread."""

    def __init__(self, role: str, fetcher: Fetcher) -> None:
        self._role, self._fetcher = role, fetcher
        self._received: dict[type[Message], Message] = {}
        self._given: dict[type[Message], Message] = {}

    def take(self, message: Message) -> Message:
        """Returns the message as the window should have it."""
        if not isinstance(message, Viewed | Briefing | FileList):
            return message
        before, self._received[type(message)] = self._received.get(type(message)), message
        if not (isinstance(message, Viewed) and isinstance(before, Viewed) and _same_files(before, message)):
            self._fetcher.want(self._wanted())
        given = self._given[type(message)] = self._with_local_paths(message)
        return given

    def refresh(self, give: Callable[[Message], None]) -> None:
        """Gives again each message that a newly arrived file has changed."""
        for kind, message in list(self._received.items()):
            if (fresh := self._with_local_paths(message)) != self._given[kind]:
                self._given[kind] = fresh
                give(fresh)

    def _wanted(self) -> list[ShowFile]:
        files: list[ShowFile] = []
        if isinstance(viewed := self._received.get(Viewed), Viewed):
            files += filter(self._uses, viewed.view.used_files())
        if isinstance(briefing := self._received.get(Briefing), Briefing) and self._role not in CREW:
            files += briefing.theme.used_files()
        if isinstance(listed := self._received.get(FileList), FileList):
            files += filter(self._uses, listed.files)
        return files

    def _uses(self, file: ShowFile) -> bool:
        """Whether this window shows or plays such media. A podium must not fetch an evening's videos."""
        picture = MEDIA_KINDS.get(file.suffix) == "picture"
        if self._role != "output":
            return picture or self._role not in CREW
        briefing = self._received.get(Briefing)
        if not isinstance(briefing, Briefing):
            return False
        kind = briefing.output.kind
        return kind != "podium" if picture else kind == "programme" or briefing.sound is not None

    def _with_local_paths(self, message: Message) -> Message:
        if isinstance(message, Viewed):
            return Viewed(message.view.with_files(self._local))
        if isinstance(message, Briefing):
            media = tuple(each.at(self._local(each.file)) for each in message.media)
            playlists = tuple(each.with_files(self._local) for each in message.playlists)
            theme = message.theme.with_files(self._local)
            return structs.replace(message, theme=theme, media=media, playlists=playlists)
        return message

    def _local(self, file: ShowFile) -> ShowFile:
        return ShowFile(self._fetcher.path(file), file.sha256, file.hint or file.name)


def _same_files(one: Viewed, other: Viewed) -> bool:
    return one.view.used_files() == other.view.used_files()
