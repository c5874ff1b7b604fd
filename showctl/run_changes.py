"""How a show's files differ from its unfinished run, which plays what its log holds."""

from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from showctl.content.shows.reloading import read_again
from showctl.content.shows.show import read_show
from showctl.engine.opening import options_of
from showctl.engine.reloading import Reload, reload
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.protocol.commands import Refusal
from showctl.protocol.theme import Theme


@dataclass(frozen=True)
class RunChanges:
    questions: bool = False
    """There are changes to questions that are still to come, which `reload` would apply."""
    already_shown: tuple[str, ...] = ()
    """The clues of changed questions that have been picked, and so stay as they were."""
    obstacle: str = ""
    """Why changed questions cannot be applied."""
    fixed: tuple[str, ...] = ()
    """What else has changed, which only a new run takes up."""

    def __bool__(self) -> bool:
        return bool(self.questions or self.already_shown or self.obstacle or self.fixed)


def changes_since(log: Path, path: Path) -> RunChanges:
    """Raises `Unusable` if the log cannot be read."""
    show, now = LogReader(log).show(), read_show(path).plan
    fixed = _fixed(show.plan, now) if now else ()
    try:
        found = _reloaded(show, log, path)
        return RunChanges(bool(found.events), tuple(each.clue for each in found.already_shown), fixed=fixed)
    except Unusable:
        return RunChanges(obstacle="The show has problems to fix first.", fixed=fixed)
    except Refusal:
        return RunChanges(obstacle="Questions have been moved in a game that has begun.", fixed=fixed)


def _reloaded(show: Show, log: Path, path: Path) -> Reload:
    fresh = read_again(show.plan, log, path, list(show.game.questions.values()))
    same_games = [game.format for game in fresh.games] == [game.format for game in show.plan.games]
    return reload(show, [game.questions for game in fresh.games]) if same_games else Reload([], 0)


def _fixed(before: ShowPlan, now: ShowPlan) -> tuple[str, ...]:
    if [game.format for game in before.games] != [game.format for game in now.games]:
        return ("games",)
    pairs = list(zip(before.games, now.games, strict=True))
    differences = {
        "title": before.title != now.title,
        "players": any(
            [each.name for each in old.players] != [each.name for each in new.players] for old, new in pairs
        ),
        "rules": any(options_of(old) != options_of(new) or old.stand_ins != new.stand_ins for old, new in pairs),
        "music": _music_by_content(before) != _music_by_content(now),
        "branding": _by_content(before.theme) != _by_content(now.theme),
    }
    return tuple(name for name, differs in differences.items() if differs)


def _music_by_content(plan: ShowPlan) -> object:
    if plan.music is None:
        return None
    return plan.music.level, [(each.name, [track.sha256 for track in each.tracks]) for each in plan.music.playlists]


def _by_content(theme: Theme) -> Theme:
    """With each file named by its hash, since the show's folder may have moved."""
    return theme.with_files(lambda file: structs.replace(file, path=file.sha256 or file.path, hint=""))
