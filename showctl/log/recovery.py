"""Opens a log to go on with it, or begins a new one."""

import secrets
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec import Struct
from platformdirs import user_state_path

from showctl.engine import fold
from showctl.engine.director import first_record
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.rows import to_row
from showctl.log.store import create_log
from showctl.protocol.following import Row


class Recovered(Struct):
    show: Show
    time: float = 0
    answered: dict[str, int] = {}
    """The record that answered each command id, oldest first."""
    resumed: bool = False
    aside: Path | None = None
    """The log that a new one took the place of."""
    damage: str = ""


def begin_log(path: Path, plan: ShowPlan) -> Recovered:
    record = first_record(secrets.token_hex(8), plan, time.time())
    show = fold.begin(record)
    return Recovered(show, aside=create_log(path, [to_row(record, plan)]))


def resume_log(path: Path) -> Recovered:
    reader, answered = LogReader(path), {}
    for record, show in reader.shows():  # noqa: B007 (the last one is wanted)
        answered.update(dict.fromkeys(record.ids, record.seq))
    if not reader.damage:
        return Recovered(show, max(show.time, reader.pulse), answered, resumed=True)
    aside = create_log(path, LogReader(path).rows())
    return Recovered(show, show.time, answered, True, damage=f"{reader.damage} The original is now {aside}.")


def open_log(path: Path, plan: Callable[[], ShowPlan], *, fresh: bool, keep_ended: bool) -> Recovered:
    """The show's files are read only if the log is not resumed."""
    if path.exists() and not fresh:
        recovered = resume_log(path)
        if keep_ended or not recovered.show.ended:
            return recovered
    return begin_log(path, plan())


def rescue(path: Path, unsaved: Sequence[Row]) -> str:
    """Writes the whole log to another place, when its own disk will not take the end of it. Says how that went."""
    for folder in (user_state_path("showctl"), Path(tempfile.gettempdir())):
        copy = folder / f"{path.stem}-rescued-{secrets.token_hex(3)}{path.suffix}"
        with suppress(Unusable):
            create_log(copy, chain(LogReader(path).rows(), unsaved))
            return f"{path} lacks its last {len(unsaved)} records. The whole log is in {copy}"
    return f"{path} lacks its last {len(unsaved)} records, and they could not be saved anywhere else."
