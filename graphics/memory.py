"""Gives freed memory back to the system. GNU libc otherwise keeps that of large images, for each thread apart."""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
LARGE_BYTES, VIDEO_FRAME_BYTES = 256_000, 12_000_000
_libc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def return_large_blocks_at_once() -> None:
    _keep_blocks_below(LARGE_BYTES)


def reuse_video_frames() -> None:
    """New pages for every frame would take longer than the frame itself."""
    _keep_blocks_below(VIDEO_FRAME_BYTES)


def return_free_pages() -> None:
    if _libc:
        _libc.malloc_trim(0)


def _keep_blocks_below(size: int) -> None:
    if _libc:
        _libc.mallopt(M_MMAP_THRESHOLD, size)
        _libc.mallopt(M_TRIM_THRESHOLD, 2 * size)
