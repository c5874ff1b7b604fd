"""Gathers what somebody needs to look into a fault, as one zip that is safe to send."""

import os
import platform
import tomllib
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec

from showctl.client.keys import private_path
from showctl.diagnostics.logs import flush_diagnostics, log_files
from showctl.diagnostics.redaction import redact
from showctl.errors import Unusable
from showctl.files import replacing

SECRET_FIELDS = {"passcode", "secret", "public", "server_key"}
"""In a rig, or in one of the private files."""
NAMED_BY_SECRETS = {"links", "machines", "keys"}
"""Tables whose own keys are links or public keys."""
LIBRARIES = ("showctl", "PySide6-Essentials", "pyzmq", "aiohttp", "av", "msgspec")


def write_problem_report(target: Path, rigs: Iterable[Path] = ()) -> None:
    """Writes the diagnostic logs, the versions and the setup of recent runs. Raises `Unusable`.

    The passcodes in `rigs` are kept out too, even if those shows have never run.
    """
    flush_diagnostics()
    private = dict(_private_files())
    secrets = set(_secrets([*private.values(), *_read_rigs(rigs)]))
    try:
        with replacing(target) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as report:
            report.writestr("about.txt", _about())
            for name, content in private.items():
                if name.startswith("rig-"):
                    setup = msgspec.json.format(msgspec.json.encode(_without_secrets(content)))
                    report.writestr(f"setups/{name}", redact(setup.decode(), secrets))
            for path in log_files():
                if (text := _read_log(path)) is not None:
                    report.writestr(f"logs/{path.name}", redact(text, secrets))
    except OSError as error:
        raise Unusable(f"{target} cannot be written: {error.strerror}. Choose another place.") from None


def _about() -> str:
    lines = [
        f"Saved {datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}",
        f"{platform.platform()}, {os.cpu_count()} processors",
        f"Python {platform.python_version()}",
    ]
    for name in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            lines.append(f"{name} {metadata.version(name)}")
    lines += (f"Format {each.name}: {each.value}" for each in metadata.entry_points(group="showctl.formats"))
    return "\n".join(lines) + "\n"


def _read_log(path: Path) -> str | None:
    """None if a running part has just rotated it away."""
    with suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace")
    return None


def _private_files() -> Iterator[tuple[str, Any]]:
    for path in private_path("").glob("*.json"):
        with suppress(OSError, msgspec.DecodeError):
            yield path.name, msgspec.json.decode(path.read_bytes())


def _read_rigs(paths: Iterable[Path]) -> Iterator[dict[str, Any]]:
    for path in paths:
        with suppress(OSError, ValueError):
            yield tomllib.loads(path.read_text(encoding="utf-8-sig"))


def _secrets(content: Any) -> Iterator[str]:
    if isinstance(content, list):
        for item in content:
            yield from _secrets(item)
    elif isinstance(content, dict):
        for name, value in content.items():
            if name in SECRET_FIELDS and value not in (None, ""):
                yield str(value)
            elif name in NAMED_BY_SECRETS and isinstance(value, dict):
                yield from value
            else:
                yield from _secrets(value)


def _without_secrets(content: Any) -> Any:
    if isinstance(content, list):
        return list(map(_without_secrets, content))
    if isinstance(content, dict):
        return {name: _without_secrets(value) for name, value in content.items() if name not in SECRET_FIELDS}
    return content
