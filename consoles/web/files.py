"""The show's pictures and fonts, under addresses that only a browser which was sent them can know."""

import secrets
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from msgspec import structs

from showctl.protocol.theme import FONT_FILES, Look, Theme
from showctl.protocol.views import View

LookT = TypeVar("LookT", bound=Look)


class Files:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._paths: dict[str, Path] = {}

    def in_view(self, view: View) -> View:
        """A file's own name may give the response away, so no browser gets it."""
        card = view.stage.card
        if not (card and card.media):
            return view
        media = structs.replace(card.media, path=self._offer(card.media.path) if card.media.kind == "picture" else "")
        return structs.replace(view, stage=structs.replace(view.stage, card=structs.replace(card, media=media)))

    def in_theme(self, theme: Theme) -> Theme:
        logo = theme.logo and self._offer(theme.logo)
        studio, classroom = self._in_look(theme.studio), self._in_look(theme.classroom)
        return structs.replace(theme, logo=logo, sounds={}, studio=studio, classroom=classroom)

    async def serve(self, request: web.Request) -> web.FileResponse:
        if (path := self._paths.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.FileResponse(path)

    def _in_look(self, look: LookT) -> LookT:
        fonts = {name: getattr(look, name) for name in ("title_font", "text_font", "hand_font")}
        offered = {name: self._offer(font) for name, font in fonts.items() if font.lower().endswith(FONT_FILES)}
        return structs.replace(look, background="", **offered)

    def _offer(self, path: str) -> str:
        if path not in self._names:
            name = self._names[path] = secrets.token_urlsafe(16)
            self._paths[name] = Path(path)
        return f"/files/{self._names[path]}"
