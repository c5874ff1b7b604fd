"""Reads one game of a show that is still being made. Whatever is missing or faulty gets a stand-in."""

from pathlib import Path

import msgspec
from msgspec import structs

from showctl.content.sheets.reading import Sheet
from showctl.content.shows.show import ShowReader, arranged
from showctl.content.shows.show_file import GameKeys
from showctl.content.shows.toml_file import TomlFile
from showctl.content.trial import known_format, known_rules, trial
from showctl.engine import opening
from showctl.engine.registry import find_format
from showctl.engine.setup import GamePlan, Player, ShowPlan
from showctl.errors import Unusable

STAND_IN_PLAYERS = ("Ana", "Ben", "Cy")
STAND_IN_FORMAT = "jeopardy"


def unfinished_game(path: Path, index: int, *, with_questions: bool = False) -> ShowPlan:
    """A plan of that game alone. Without `with_questions`, no sheet is opened."""
    try:
        plan = _LenientReader(TomlFile(path), with_questions).read(with_theme=True).plan
    except Unusable:
        plan = None
    if plan is None:
        game = trial([], STAND_IN_FORMAT, known_rules(STAND_IN_FORMAT, None))[0]
        return ShowPlan(title=game.title, games=(structs.replace(game, players=_stand_ins([])),))
    game = plan.games[index := min(index, len(plan.games) - 1)]
    used = _used(plan, index)
    last_id = max((player.id for player in game.players), default=0)
    winners = (Player(last_id + number, name) for number, name in enumerate(game.stand_ins, 1))
    alone = GamePlan(
        title=game.title_on_air or game.title,
        format=game.format,
        rules=game.rules,
        options=game.options,
        players=(*winners, *game.players),
        questions=tuple(question for question in game.questions if question.identity not in used),
        seed=game.seed,
        by_crowd=game.by_crowd,
    )
    crowd = plan.crowd if game.by_crowd else None
    return ShowPlan(title=plan.title, games=(alone,), theme=plan.theme, source=plan.source, crowd=crowd)


def unfinished_show(path: Path) -> ShowPlan:
    """Its games and players, with no questions. Raises `Unusable`."""
    plan = _LenientReader(TomlFile(path), with_questions=False).read(with_theme=False).plan
    assert plan
    return plan


def used_before(path: Path, index: int) -> frozenset[opening.Identity]:
    """The questions that the games before this one take. Raises `Unusable`."""
    plan = _LenientReader(TomlFile(path), with_questions=True).read(with_theme=False).plan if index else None
    return _used(plan, index) if plan else frozenset()


def _used(plan: ShowPlan, index: int) -> frozenset[opening.Identity]:
    earlier = arranged(structs.replace(plan, games=plan.games[:index]))
    return frozenset(identity for game, state in earlier for identity in opening.used_by(game, state))


def _stand_ins(helpers: list[str]) -> tuple[Player, ...]:
    names = dict.fromkeys((*STAND_IN_PLAYERS, *filter(None, helpers)))
    return tuple(Player(number, name, name in STAND_IN_PLAYERS) for number, name in enumerate(names, 1))


class _LenientReader(ShowReader):
    def __init__(self, file: TomlFile, with_questions: bool) -> None:
        super().__init__(file)
        self._with_questions = with_questions

    def _file_hash(self, path: Path) -> str:
        """Reading a whole video or playlist would freeze the editor, and a preview finds files by their paths."""
        return ""

    def _sheet(self, index: int) -> Sheet:
        return (super()._sheet(index) if self._with_questions else None) or Sheet(self.file.path)

    def _rules(self, index: int) -> tuple[str, str]:
        if rules := super()._rules(index):
            return rules
        try:
            name = known_format(self._setting(index, "format")[0] or "")
        except Unusable:
            name = STAND_IN_FORMAT
        return name, known_rules(name, None)

    def _options(self, index: int, keys: GameKeys, format_name: str, rules: str) -> msgspec.Struct:
        options = super()._options(index, keys, format_name, rules)
        return find_format(format_name).presets[rules] if options is None else options

    def _players(self, index: int, game: GameKeys, helpers: list[str]) -> tuple[Player, ...]:
        players = super()._players(index, game, helpers)
        return _stand_ins(helpers) if players is None else players

    def _no_players(self, index: int, rules: tuple[str, str] | None) -> tuple[Player, ...]:
        players = super()._no_players(index, rules)
        return self._players(index, GameKeys(), []) if players is None else players

    def _check_games(self, plan: ShowPlan, indexes: list[int]) -> None:
        pass
