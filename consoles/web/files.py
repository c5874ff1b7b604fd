"""The show's pictures and fonts, under addresses that only a browser which was sent them can know."""

import secrets
from pathlib import Path

from aiohttp import web
from msgspec import structs

from consoles.web.small_pictures import SmallPictures
from showctl.protocol.media import ShowFile
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

WITHHELD = ShowFile("")


class Files:
    """A file's own name may give the response away, so no browser gets it.

    The gateway runs beside its controller, whose views have paths on this machine.
    """

    def __init__(self) -> None:
        self._names: dict[ShowFile, str] = {}
        self._paths: dict[str, Path] = {}
        self.small = SmallPictures()

    def in_view(self, view: View) -> View:
        """Pages show pictures, and only mention a clip."""
        card = view.stage.card
        on_air = (card and card.media, *(view.slide.media if view.slide else ()))
        pictures = {media.file for media in on_air if media and media.kind == "picture"}
        sponsors = view.slide.media if view.slide and view.slide.template == "sponsors" else ()
        logos = self.small.addresses(("logo", media.file) for media in sponsors if media.file in pictures)

        def address(file: ShowFile) -> ShowFile:
            if ("logo", file) in logos:
                return ShowFile(logos["logo", file])
            return self._offer(file) if file in pictures else WITHHELD

        return view.with_files(address)

    def in_theme(self, theme: Theme) -> Theme:
        """Pages use the logo, the fonts and people's pictures. A name that the crew have since changed is not sent."""
        studio, classroom = (structs.replace(look, background="") for look in (theme.studio, theme.classroom))
        small = self.small.in_theme(theme)
        people = tuple(structs.replace(each, name="") for each in small.people)
        fonts = structs.replace(theme, sounds={}, studio=studio, classroom=classroom, logo="", people=())
        return structs.replace(fonts.with_files(self._offer), logo=small.logo, people=people)

    async def serve(self, request: web.Request) -> web.FileResponse:
        if (path := self._paths.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.FileResponse(path)

    def _offer(self, file: ShowFile) -> ShowFile:
        if file not in self._names:
            name = self._names[file] = secrets.token_urlsafe(16)
            self._paths[name] = Path(file.path)
        return ShowFile(f"/files/{self._names[file]}")
