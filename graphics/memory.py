"""Gives freed memory back to the system. GNU libc otherwise keeps that of large images, for each thread apart."""

import ctypes
import platform

M_MMAP_THRESHOLD = -3
LARGE_BYTES = 256 * 1024
_libc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def return_large_blocks_at_once() -> None:
    if _libc:
        _libc.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)


def return_free_pages() -> None:
    if _libc:
        _libc.malloc_trim(0)
