"""Finds out whether a picture, sound or clip can be read to its end. As a program, it does so for each argument."""

import os
import re
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from xml.etree import ElementTree

import av
import msgspec
from av.container import InputContainer

from showctl.content.media.files import MEDIA_KINDS
from showctl.content.media.verdicts import Verdict
from showctl.protocol.media import PHONE_PICTURES

MAX_BAD_PACKETS = 3
"""Of a sound or clip. Tags and padding at the ends of an MP3 read as a few bad packets, and players skip them."""
MISSING_SECONDS, MISSING_SHARE = 0.3, 0.02
"""A clip may end this much before the length that it states, whichever is more."""
STATES_ITS_LENGTH = {"mov", "matroska", "flac"}
"""FFmpeg's names for the containers whose length it reads, and does not estimate from the size of the file."""
BLANK_SHARE = 0.05
HEAD_BYTES = 4096
ASF_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
"""Begins the part of a WMA or WMV header that has the file's size, 40 bytes on."""


def examine(path: Path) -> Verdict:
    """Raises `OSError` if the file cannot be opened."""
    with path.open("rb") as file:
        if _is_cut_short(file, path.stat().st_size):
            return Verdict("is cut short")
    try:
        if path.suffix.casefold() == ".svg":
            ElementTree.parse(path)
            return Verdict()
        if path.suffix.casefold() in PHONE_PICTURES:
            return _examine_photo(path)
        with path.open("rb") as file:
            if b"ANIM" in (head := file.read(40)) and head[8:12] == b"WEBP":
                return Verdict()  # Qt shows an animated WebP, which FFmpeg cannot read.
        with av.open(str(path), metadata_errors="replace", options={"pattern_type": "none"}) as container:
            return _decode(container, MEDIA_KINDS.get(path.suffix.casefold()) == "picture")
    except (av.FFmpegError, ElementTree.ParseError, ValueError, LookupError):
        return Verdict("cannot be read")


def _examine_photo(path: Path) -> Verdict:
    from showctl.photos import UNREADABLE, as_common_picture  # Pillow is slow to import.

    try:
        as_common_picture(path)
    except UNREADABLE:
        return Verdict("cannot be read")
    return Verdict()


def _decode(container: InputContainer, is_picture: bool) -> Verdict:
    """Decodes all the sound and each key frame. The frames between are only parsed, which is many times quicker."""
    streams = [*container.streams.video[:1], *container.streams.audio[:1]]
    for video in container.streams.video[:1]:
        if video.codec_context:
            video.codec_context.skip_frame = "NONKEY"
    bad = frames = 0
    seconds = 0.0
    for packet in container.demux():
        try:
            frames += len(packet.decode()) if packet.stream in streams else 0
        except av.FFmpegError:
            bad += 1
            if is_picture or bad > MAX_BAD_PACKETS:
                return Verdict("is damaged")
        if packet.pts is not None and packet.time_base:
            seconds = max(seconds, float((packet.pts + (packet.duration or 0)) * packet.time_base))
    if not frames:
        return Verdict("cannot be read")
    stated = (container.duration or 0) / av.time_base
    is_short = stated - seconds > max(MISSING_SECONDS, stated * MISSING_SHARE)
    if is_short and container.format.name.partition(",")[0] in STATES_ITS_LENGTH:
        return Verdict("is cut short")
    # Some containers count time from a later moment than 0.
    length = seconds - max(0, container.start_time or 0) / av.time_base if seconds else stated
    return Verdict(has_sound=bool(container.streams.audio), seconds=length if length > 0 and not is_picture else None)


def _is_cut_short(file: BinaryIO, size: int) -> bool:
    """Goes by the file's own end mark or stated size, for the kinds that FFmpeg decodes half of without complaint.

    A copy that was interrupted is either too short or, on Windows, of full size with zeros at the end.
    """
    head = file.read(HEAD_BYTES)
    file.seek(max(0, size - HEAD_BYTES))
    tail = file.read()
    # Uncompressed sound may well end in silence, and a bitmap in black.
    is_compressed = head[8:12] in (b"WEBP", b"AVI ") or head.startswith((b"ID3", b"\xff"))
    if is_compressed and size > HEAD_BYTES and not any(tail) and not head.startswith(b"\xff\xd8"):
        file.seek(int(size * (1 - BLANK_SHARE)))
        if not file.read().strip(b"\0"):
            return True
    file.seek(0)
    if head.startswith(b"\x89PNG"):
        return b"IEND" not in tail and b"IEND" not in file.read()
    if head.startswith(b"\xff\xd8"):
        return not _jpeg_has_end(file.read())
    if head.startswith(b"GIF8"):
        return not tail.rstrip(b"\0\r\n").endswith(b";")
    if head[:4] in (b"RIFF", b"FORM") and len(head) >= 8:
        (stated,) = struct.unpack("<I" if head.startswith(b"RIFF") else ">I", head[4:8])
        # A recorder that writes to a pipe leaves the largest size that it can.
        return bool(size < stated < 0x7FFF_0000)
    if (place := head.find(ASF_PROPERTIES)) >= 0:
        return size < int.from_bytes(head[place + 40 : place + 48], "little")
    if head.startswith(b"OggS"):
        return not _ogg_has_end(file, size)
    return _stated_mp3_bytes(file, head) > size


def _jpeg_has_end(data: bytes) -> bool:
    """Steps over the headers, which may hold a whole thumbnail. A phone may add a clip after the end mark."""
    place = 2
    while place + 4 <= len(data) and data[place] == 0xFF and data[place + 1] != 0xDA:
        place += 1 if data[place + 1] == 0xFF else 2 + int.from_bytes(data[place + 2 : place + 4])
    return data.find(b"\xff\xd9", place) >= 0


def _ogg_has_end(file: BinaryIO, size: int) -> bool:
    """Whether a page near the end has the flag that ends a stream. A page is at most 64 KB."""
    file.seek(max(0, size - 66_000))
    return re.search(rb"OggS\0[\x04-\x07]", file.read()) is not None


def _stated_mp3_bytes(file: BinaryIO, head: bytes) -> int:
    """The size in an MP3's Xing or Info header, or 0 if it has none."""
    if head.startswith(b"ID3") and len(head) >= 10:
        file.seek(10 + sum(byte << 7 * place for place, byte in enumerate(reversed(head[6:10]))))
        head = file.read(HEAD_BYTES)
    # The two lowest flags say that a count of frames follows, and then one of bytes.
    found = re.match(rb"\0*\xff.{8,40}?(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f].{4}(.{4})", head, re.DOTALL)
    return int(int.from_bytes(found[1]) * (1 - MISSING_SHARE)) if found else 0


def main() -> None:
    """Prints a line of JSON for each file named on standard input: its verdict, or null if it could not be opened."""
    if sys.platform != "win32":
        os.nice(10)
    for name in map(os.fsdecode, sys.stdin.buffer.read().split(b"\0")):
        verdict = None
        with suppress(OSError):
            verdict = examine(Path(name))
        print(msgspec.json.encode(verdict).decode(), flush=True)


if __name__ == "__main__":
    main()
