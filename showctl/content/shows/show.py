"""Turns a show file and its sheets into the plan that is played."""

import logging
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Literal

import msgspec

from showctl.content.importers.question_file import read_sheet
from showctl.content.importers.sigame import is_sigame
from showctl.content.media.files import file_hash
from showctl.content.sheets.cells import letters
from showctl.content.sheets.reading import Sheet
from showctl.content.shows.crowd import read_crowd
from showctl.content.shows.music import MusicReader
from showctl.content.shows.people_colours import with_colours
from showctl.content.shows.shapes import Keys, faults
from showctl.content.shows.show_file import SHEET_KEYS, GameKeys, ShowKeys
from showctl.content.shows.slides import SlideReader
from showctl.content.shows.theme import show_theme
from showctl.content.shows.toml_file import TomlFile
from showctl.content.trial import known_format, known_rules
from showctl.content.wording import quoted, suggestion
from showctl.engine import opening
from showctl.engine.format_checks import format_problems
from showctl.engine.game import Game
from showctl.engine.registry import find_format, format_names, rules_of
from showctl.engine.setup import MAX_PLAYER_NAME_CHARACTERS, MAX_PLAYERS, GamePlan, Player, Problem, ShowPlan
from showctl.errors import Unusable
from showctl.protocol.commands import name_key
from showctl.protocol.theme import Theme

SHOW_NAME, RIG_NAME = "show.toml", "rig.toml"
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
MAX_ERRORS_LISTED = 30


@dataclass
class ShowReading:
    """As much of a show as could be read, with all that is wrong with it."""

    plan: ShowPlan | None = None
    problems: list[Problem] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    seeded: bool = False


def load_show(path: Path, *, with_theme: bool = True) -> ShowPlan:
    reading = read_show(path, with_theme=with_theme)
    errors = [problem.message for problem in reading.problems if problem.level == "error"]
    if reading.plan is None or errors:
        more = ["There are more. `showctl check` lists them all."] if len(errors) > MAX_ERRORS_LISTED else []
        raise Unusable("\n".join(errors[:MAX_ERRORS_LISTED] + more))
    for problem in _format_problems(reading.plan):
        logging.getLogger(__name__).warning(problem.message)
    return reading.plan


def read_show(path: Path, *, with_theme: bool = True) -> ShowReading:
    path = path / SHOW_NAME if path.is_dir() else path
    try:
        if path.suffix.casefold() in SHEET_ENDINGS:
            raise Unusable(
                f"{path} is a question sheet. Name it under `questions` in a show: `showctl new` writes one."
            )
        return ShowReader(TomlFile(path)).read(with_theme)
    except Unusable as error:
        return ShowReading(problems=[Problem("error", str(error))])


def arranged(plan: ShowPlan) -> Iterator[tuple[GamePlan, Game]]:
    """Each game as it would open, with stand-ins for the winners who advance to it."""
    used: set[opening.Identity] = set()
    for game in plan.games:
        winners = tuple(Player(-number, name) for number, name in enumerate(game.stand_ins, 1))
        state = opening.first_state(game, plan.theme, winners + game.players, opening.arrange(game, used))
        yield game, state
        used |= opening.used_by(game, state)


def _format_problems(plan: ShowPlan) -> list[Problem]:
    return [problem for name in dict.fromkeys(game.format for game in plan.games) for problem in format_problems(name)]


def _option_names(format_name: str) -> list[str]:
    preset = next(iter(find_format(format_name).presets.values()))
    return [each.encode_name for each in msgspec.structs.fields(preset)]


class ShowReader:
    def __init__(self, file: TomlFile) -> None:
        self.file = file
        self.folder = file.path.absolute().parent
        self.problems: list[Problem] = []
        self.sheets: dict[tuple[Any, ...], Sheet] = {}
        self.ids: dict[str, int] = {}
        self.show = ShowKeys()
        self.set_aside: set[str] = set()

    def read(self, with_theme: bool) -> ShowReading:
        self.show = show = self._keys()
        seed = secrets.randbits(48) if show.seed is None else show.seed
        title = " ".join((show.title or "").split())
        music = MusicReader(self.file, show.music, self._file_hash)
        self.problems += music.problems
        slides = SlideReader(self.file, show, self._file_hash)
        if "slides" not in self.set_aside:
            self.problems += slides.problems
        games = [self._game(index, keys, title, seed) for index, keys in enumerate(show.game or [GameKeys()])]
        games = [
            game and msgspec.structs.replace(game, before=slides.before(index), after=slides.after(index))
            for index, game in enumerate(games)
        ]
        theme = self._theme(games) if with_theme else Theme()
        plan = crowd = None
        if show.crowd:
            crowd, found = read_crowd(show.crowd)
            for keys, message in found:
                self._error(keys, message)
        if playable := tuple(game for game in games if game):
            plan = ShowPlan(
                title=title or playable[0].title,
                games=playable,
                theme=theme,
                minutes=show.minutes,
                source=str(self.file.path.absolute()),
                crowd=crowd,
                slides=slides.slides,
                music=music.plan,
                # A show with slides is newer than the behaviour that these two replace.
                count_down_breaks=bool(slides.slides) if show.count_down_breaks is None else show.count_down_breaks,
                ending=show.ending or ("winners" if slides.slides else "standings"),
            )
            self._check_games(plan, [index for index, game in enumerate(games) if game])
        return ShowReading(plan, list(dict.fromkeys(self.problems)), list(self.sheets.values()), show.seed is not None)

    def _file_hash(self, path: Path) -> str:
        return file_hash(path)

    def _keys(self) -> ShowKeys:
        """Reads the keys. A faulty one is reported and set aside, so that the rest are checked in the same run."""
        data = self.file.data
        found = faults(data, ShowKeys)
        for keys, message in found:
            self._error(keys, message)
        for keys, _ in found:
            in_game = keys[0] == "game" and len(keys) > 2 and "game" in data
            table, name = (data["game"][keys[1]], str(keys[2])) if in_game else (data, str(keys[0]))
            if keys[0] == "slides" and len(keys) > 2 and "slides" in data:
                data["slides"][keys[1]].pop(keys[2], None)
                continue
            table.pop(name, None)
            self.set_aside.add(name)
        return self._keys() if found else msgspec.convert(data, ShowKeys)

    def _error(self, keys: Keys, message: str, level: Literal["error", "warning"] = "error") -> None:
        if not (keys and keys[-1] in self.set_aside and "options" not in keys):
            self.problems.append(Problem(level, f"{self.file.place(*keys)}: {message}", keys=keys))

    def _setting(self, index: int, name: str) -> tuple[Any, Keys]:
        """A key's value for one game, and where it was set or should be."""
        if self.show.game:
            own = getattr(self.show.game[index], name)
            if own is not None or getattr(self.show, name) is None:
                return own, ("game", index, name)
        return getattr(self.show, name), (name,)

    def _game(self, index: int, keys: GameKeys, title: str, seed: int) -> GamePlan | None:
        sheet = self._sheet(index)
        rules = self._rules(index)
        options = self._options(index, keys, *rules) if rules else None
        helpers = find_format(rules[0]).helpers(options, self._everyone()) if rules and options is not None else ()
        by_crowd = self._is_played_by_crowd(index)
        players = self._no_players(index, rules) if by_crowd else self._players(index, keys, list(helpers))
        if sheet is None or rules is None or options is None or players is None:
            return None
        title = title or find_format(rules[0]).title
        evening = len(self.show.game) > 1
        title_on_air = title if evening and not (keys.title or "").strip() else ""
        if evening:
            title, seed = f"{title}: Game {index + 1}", Random(f"{seed}/{index}").getrandbits(48)
        return GamePlan(
            title=" ".join((keys.title or "").split()) or title,
            format=rules[0],
            rules=rules[1],
            options=msgspec.to_builtins(options),
            players=players,
            questions=tuple(sheet.questions),
            seed=seed if keys.seed is None else keys.seed,
            minutes=keys.minutes if evening or keys.minutes is not None else self.show.minutes,
            by_crowd=not players and by_crowd,
            advance=self._winners_wanted(keys),
            advance_best=keys.advance_best,
            best_after=max(set(keys.advance).difference(self._winners_wanted(keys)), default=0),
            carry_scores=keys.carry_scores,
            break_minutes=keys.break_minutes,
            title_on_air=title_on_air,
            seeded=keys.seed is not None or self.show.seed is not None,
        )

    def _sheet(self, index: int) -> Sheet | None:
        name, keys = self._setting(index, "questions")
        if not name:
            self._error(keys, 'The show has no questions. Add a line such as: questions = "questions.xlsx"')
            return None
        read_as = {name: self._setting(index, name)[0] for name in SHEET_KEYS}
        path = self.folder / name.replace("\\", "/")
        key = (path, str(read_as))
        if key not in self.sheets:
            try:
                self.sheets[key] = read_sheet(path, show_folder=self.folder, **read_as)
            except Unusable as error:
                self._error(keys, str(error))
                return None
            self.problems += self.sheets[key].problems
            if any(each.media or each.answer_media for each in self.sheets[key].questions) and is_sigame(path):
                self._error(keys, f"{path.name} holds media, which cannot be played from inside it. Import it first.")
        return self.sheets[key]

    def _rules(self, index: int) -> tuple[str, str] | None:
        name, keys = self._setting(index, "format")
        try:
            if name is None:
                raise Unusable(f"`format` is missing. {suggestion('', format_names())}")
            name = known_format(name)
            rules, keys = self._setting(index, "rules")
            return name, known_rules(name, rules)
        except Unusable as error:
            self._error(keys, str(error))
            return None

    def _option_keys(self, index: int, option: str) -> Keys:
        own = self.show.game and (option in self.show.game[index].options or option not in self.show.options)
        return (*(("game", index) if own else ()), *(("options", option) if option else ()))

    def _options(self, index: int, keys: GameKeys, format_name: str, rules: str) -> msgspec.Struct | None:
        preset = find_format(format_name).presets[rules]
        values = msgspec.to_builtins(preset)
        known = _option_names(format_name)
        # The show's own options reach each game whose format has them.
        elsewhere = {option for name in self._formats() for option in _option_names(name)}.difference(known)
        inherited = {name: value for name, value in self.show.options.items() if name not in elsewhere}
        for name, value in (inherited | keys.options).items():
            if name in known:
                values[name] = value
            else:
                misplaced = name in GameKeys.__struct_fields__ + ShowKeys.__struct_fields__
                remedy = "Move it above [options]." if misplaced else suggestion(name, known)
                self._error(self._option_keys(index, name), f"There is no option {quoted(name)}. {remedy}")
        found = faults(values, type(preset))
        for where, message in found:
            # A rule that spans options has no key of its own, but its message names one.
            name = str(where[0]) if where else next((each for each in known if each in message), "")
            self._error(self._option_keys(index, name), message)
        return None if found else msgspec.convert(values, type(preset))

    def _formats(self) -> list[str]:
        named = {letters(keys.format or "") for keys in (self.show, *self.show.game)}
        return [name for name in format_names() if letters(name) in named]

    def _everyone(self) -> list[str]:
        return [name for keys in (self.show, *self.show.game) for name in keys.players or ()]

    def _is_played_by_crowd(self, index: int) -> bool:
        games = self.show.game or [GameKeys()]
        if self.show.crowd is None or "players" in self.set_aside or index >= len(games):
            return False
        return not (games[index].advance or games[index].advance_best or self._setting(index, "players")[0])

    def _no_players(self, index: int, rules: tuple[str, str] | None) -> tuple[Player, ...] | None:
        if rules is None or (game_format := find_format(rules[0])).for_crowd:
            return ()
        self._error(
            self._setting(index, "players")[1],
            f"{game_format.title} needs seated players: the crowd can only play along with it. "
            'List them as: players = ["Ana", "Ben"]',
        )
        return None

    def _winners_wanted(self, game: GameKeys) -> tuple[int, ...]:
        """The crowd's best include its winner."""
        return tuple(each for each in game.advance if not (game.advance_best and self._is_played_by_crowd(each - 1)))

    def _players(self, index: int, game: GameKeys, helpers: list[str]) -> tuple[Player, ...] | None:
        before = len(self.problems)
        names, keys = self._setting(index, "players")
        if game.advance or game.advance_best:
            names, keys = game.players, ("game", index, "players")
        if game.advance_best and not (index and (self.show.crowd or "crowd" in self.set_aside)):
            self._error(("game", index, "advance_best"), "`advance_best` needs a [crowd] table, and an earlier game.")
        if any(earlier > index for earlier in game.advance) or len(set(game.advance)) < len(game.advance):
            self._error(("game", index, "advance"), "`advance` must name earlier games, each once, from 1.")
        names = [" ".join(name.split()) for name in names or ()]
        if not 1 <= (count := len(names) + len(self._winners_wanted(game)) + game.advance_best) <= MAX_PLAYERS:
            example = 'players = ["Ana", "Ben"]'
            self._error(keys, f"A game has 1 to {MAX_PLAYERS} players, not {count}. List them as: {example}")
            return None
        players: dict[str, Player] = {}
        for position, name in enumerate(names + [" ".join(helper.split()) for helper in helpers]):
            key = name_key(name)
            if not 1 <= len(name) <= MAX_PLAYER_NAME_CHARACTERS:
                self._error(keys, f"The name {quoted(name)} must have 1 to {MAX_PLAYER_NAME_CHARACTERS} characters.")
            elif key in players:
                self._error(keys, f"Two people are called {quoted(name)}. Give each a name of their own.")
            elif key in self._team_names():
                self._error(keys, f"A team is also called {quoted(name)}. Give each a name of its own.")
            players[key] = Player(self.ids.setdefault(key, len(self.ids) + 1), name, position < len(names))
        return tuple(players.values()) if len(self.problems) == before else None

    def _team_names(self) -> set[str]:
        return {name_key(team.name) for team in read_crowd(self.show.crowd)[0].teams} if self.show.crowd else set()

    def _theme(self, games: list[GamePlan | None]) -> Theme:
        show = self.show
        theme, found = show_theme(show.theme, show.logo, show.branding, show.people or {}, self.folder)
        for keys, message in found:
            # Initials stand in for a person's picture, so the show can start without it.
            self._error(keys, message, "warning" if keys[0::2] == ("people", "picture") else "error")
        if show.people is None:
            return theme
        for name in show.people:
            if all(games) and name_key(" ".join(name.split())) not in self.ids:
                self._error(("people", name), f"{quoted(name)} has a colour or picture, but is in no game.", "warning")
        lineups = [[player.name for player in game.players] for game in games if game]
        return msgspec.structs.replace(theme, people=with_colours(theme.people, lineups))

    def _check_games(self, plan: ShowPlan, indexes: list[int]) -> None:
        self.problems += _format_problems(plan)
        used: set[opening.Identity] = set()
        for index, (game, state) in zip(indexes, arranged(plan), strict=True):
            fresh = [question for question in game.questions if not used or question.identity not in used]
            for problem in rules_of(game).check(state, fresh):
                message, keys = problem.message, self._option_keys(index, problem.option) if problem.option else ()
                if keys:
                    message = f"{self.file.place(*keys)}: {message}"
                elif problem.level == "error" and (taken := len(game.questions) - len(fresh)):
                    message = (
                        f"Earlier games use {taken} of its questions, and too few are left. "
                        "No question is played twice, so give this game more, or different ones."
                    )
                if len(self.show.game) > 1:
                    message = f"Game {index + 1}: {message}"
                self.problems.append(Problem(problem.level, message, problem.option, keys))
            used |= opening.used_by(game, state)
