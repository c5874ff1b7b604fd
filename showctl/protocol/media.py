"""How a show's files are named, and how another machine fetches them."""

from typing import Annotated

from msgspec import Meta, Struct

from showctl.protocol.base import Message

CHUNK_BYTES = 128 * 1024
"""A client has one chunk on its way at a time, so a view never waits behind more than this."""
PHONE_PICTURES = (".heic", ".heif", ".avif")
"""Qt cannot read these, and FFmpeg gives only one tile of a large one."""
UNCOMMON_PICTURES = (*PHONE_PICTURES, ".tif", ".tiff")
"""Some browsers cannot show these."""
Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class ShowFile(Struct, frozen=True):
    """A question's media or one of a theme's files. Its hash names it, and its paths say where to look."""

    path: str
    """Absolute. In a log it is where the file was read, and in a message where the controller has it now."""
    sha256: str = ""
    """Empty if the file was missing when it was read, and for a theme's files in a log of version 1.0."""
    hint: str = ""
    """Its path from the show's folder, with `/`. Logs of version 1.0 have none."""

    @property
    def name(self) -> str:
        return (self.hint or self.path).replace("\\", "/").rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return "." + self.name.rpartition(".")[2].casefold()


class FileList(Message, frozen=True, tag="file-list"):
    """The evening's files, the most urgent first, for outputs and the standby to fetch ahead."""

    files: tuple[ShowFile, ...]
    logged_paths: tuple[str, ...]
    """Each file's path in the log."""


class ChunkRequest(Message, frozen=True, tag="chunk-request"):
    sha256: Hash
    offset: Annotated[int, Meta(ge=0, le=2**53)]


class Chunk(Message, frozen=True, tag="chunk"):
    sha256: Hash
    offset: int
    size: int = 0
    """Of the whole file."""
    data: bytes = b""
    refusal: str = ""


class FetchFailure(Struct, frozen=True):
    sha256: str
    reason: str


class FetchReport(Message, frozen=True, tag="fetch-report"):
    """What a client still lacks. Sent when it changes."""

    waiting: int = 0
    """How many files, besides those that failed."""
    percent: int = 0
    """Of the file that is on its way."""
    failures: tuple[FetchFailure, ...] = ()


ToController = ChunkRequest | FetchReport
ToClient = FileList | Chunk
