"""Finished art, kept for when it is wanted again."""

from collections import OrderedDict
from collections.abc import Hashable

from PySide6.QtGui import QImage

KEPT_BYTES = 64_000_000


class ArtStore:
    """Past its size it lets go of what was used longest ago."""

    def __init__(self) -> None:
        self._images: OrderedDict[Hashable, QImage] = OrderedDict()
        self._bytes, self._limit = 0, KEPT_BYTES

    def limit_to(self, limit: int) -> None:
        self._limit = limit
        self._make_room(0)

    def get(self, key: Hashable) -> QImage | None:
        if key in self._images:
            self._images.move_to_end(key)
        return self._images.get(key)

    def put(self, key: Hashable, image: QImage) -> None:
        if key not in self._images:
            self._make_room(image.sizeInBytes())
            self._images[key] = image
            self._bytes += image.sizeInBytes()

    def _make_room(self, wanted: int) -> None:
        while self._images and self._bytes + wanted > self._limit:
            self._bytes -= self._images.popitem(last=False)[1].sizeInBytes()
