"""The system's limit on open files, which starts at 256 on macOS and 1,024 on Linux. Each socket is one."""

import sys
from contextlib import suppress

WANTED_LIMITS = (262_144, 65_536, 24_576, 10_240)
"""macOS refuses anything above a limit of its own, which is lower than the one that it reports."""


def allow_many_open_files() -> int | None:
    """Raises this process's limit as far as it may, and gives it. None if there is no limit."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    for wanted in WANTED_LIMITS:
        limit = max(soft, wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return limit
    return soft
