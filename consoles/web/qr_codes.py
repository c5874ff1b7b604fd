"""QR codes of the links that a crew page may hand out. A code's address holds its link, so it tells nobody more."""

import io
from collections.abc import Iterable

import segno
from aiohttp import web


def qr_svg(address: str) -> bytes:
    image = io.BytesIO()
    segno.make_qr(address).save(image, kind="svg", light="white", omitsize=True)
    return image.getvalue()


class QrCodes:
    def __init__(self) -> None:
        self._addresses: dict[str, str] = {}
        """By the characters at their end."""

    def offer(self, addresses: Iterable[str]) -> None:
        self._addresses.update((address.rpartition("/")[2], address) for address in addresses)

    async def serve(self, request: web.Request) -> web.Response:
        if (address := self._addresses.get(request.match_info["link"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=qr_svg(address), content_type="image/svg+xml")
