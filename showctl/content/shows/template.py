"""Writes a new show that runs as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import structs

from showctl.content.files import write_bytes
from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.sheet_writer import write_sheet
from showctl.content.shows.catalogue import formats
from showctl.content.shows.show import RIG_NAME, SHOW_NAME, read_show
from showctl.content.trial import in_play, known_format, known_rules, trial
from showctl.content.wording import listed
from showctl.engine.registry import find_format
from showctl.engine.setup import Question, ShowPlan
from showctl.errors import Unusable

SHEET_NAME = "questions.xlsx"
PLAYERS = ("Ana", "Ben", "Cy")
PEOPLE_HINT = 'Everyone gets a colour. To choose, add a line such as: Ana = {colour = "#2FA8F5", picture = "ana.jpg"}'
MUSIC_HINT = 'Our own music plays. For yours, add a line such as: walk_in = ["media/one.mp3", "media/two.mp3"]'
RUNNING_ORDER: dict[str, Any] = {
    "after": ["thanks"],
    "ending": "winners",
    "count_down_breaks": True,
}
"""That of every new show."""
OPENING_SLIDES = ("welcome", "players", "rules")
"""For our own games. A show of another format opens on the game, as its author's scripts expect."""
CROWD = """
[crowd]
play = "every"  # or "marked" (the sheet's crowd column) or "final"
seconds = 15    # 0: no clock
# teams = ["Table 1", "Table 2"]
"""
RIG = """\
# What is plugged in at this venue.

operators = "one"              # or "crew": consoles for a producer, a host and a scorekeeper

[[buzzer]]
kind = "keyboard"              # or "sony-buzz", "joystick", "serial", "midi"

# To send lighting cues, take the # off these lines and name your desk.
# [[desk]]
# name = "lights"
# preset = "generic"           # or "eos", "grandma3", "magicq", "qlab", "qlcplus"
# host = "127.0.0.1"
# port = 8000

# To take commands over OSC, such as /showctl/next:
# [osc]
# listen = "127.0.0.1:9000"
"""


def sample_show(format_name: str) -> Path:
    return Path(str(files("showctl.config"))) / "shows" / format_name / SHOW_NAME


def sample_titles() -> dict[str, str]:
    """The sample shows, by name: one for each game that has one, and the evening."""
    games = {name: format.title for name, format in formats().items() if sample_show(name).exists()}
    return games | {"evening": "A whole evening"}


def write_show(
    folder: Path,
    *,
    format: str,
    rules: str | None = None,
    title: str | None = None,
    players: Sequence[str] = PLAYERS,
    options: Mapping[str, Any] | None = None,
    questions: Path | None = None,
    theme: str | None = None,
    logo: str | Path | None = None,
    blank: bool = False,
    crowd: bool = False,
) -> Path:
    """Writes a show and returns its file.

    `questions` is used where it lies; without it, a sample or `blank` sheet is written.
    """
    format = known_format(format)
    rules = known_rules(format, rules)
    names = [SHOW_NAME] if questions else [SHOW_NAME, SHEET_NAME]
    if present := [name for name in names if (folder / name).exists()]:
        raise Unusable(f"{folder} already has {listed(present)}. Choose another folder.")
    keys: dict[str, Any] = {
        "title": title or folder.resolve().name,
        "format": format,
        "rules": rules,
        "questions": _from(folder, questions) if questions else SHEET_NAME,
        "players": list(players),
        "theme": theme,
        "logo": logo and _from(folder, folder / logo),
        "before": list(OPENING_SLIDES) if sample_show(format).exists() else None,
        **RUNNING_ORDER,
    }
    if crowd:
        keys["before"] = with_join_slide(keys["before"] or ())
    if questions is None:
        write_sheet(folder / SHEET_NAME, [] if blank else _sample_questions(format, rules))
    # A venue's own rig may be here already.
    if not (folder / RIG_NAME).exists():
        write_bytes(folder / RIG_NAME, RIG.encode())
    own = _new_options(format, rules, blank=blank) | dict(options or {})
    write_bytes(folder / SHOW_NAME, _show_text(keys, own, crowd=crowd).encode())
    return folder / SHOW_NAME


def with_join_slide(opening: Sequence[str]) -> list[str]:
    """It follows the welcome, or else comes first."""
    place = opening.index("welcome") + 1 if "welcome" in opening else 0
    return [*opening[:place], "join", *opening[place:]]


@dataclass(frozen=True)
class NewGame:
    keys: dict[str, Any]
    """For its `[[game]]` table."""
    has_sample: bool


def prepare_game(show: Path, format_name: str, rules: str, *, sample: bool) -> NewGame:
    """Writes the sheet of a game that is to be added. It gets no sample that would repeat an earlier game's."""
    questions = _sample_questions(format_name, rules) if sample else []
    earlier = read_show(show, with_theme=False)
    if {each.identity for each in questions} & {each.identity for sheet in earlier.sheets for each in sheet.questions}:
        questions = []
    sheets = (show.with_name(f"questions-{number}.xlsx") for number in count(2))
    write_sheet(sheet := next(each for each in sheets if not each.exists()), questions)
    keys: dict[str, Any] = {"format": format_name, "rules": rules, "questions": sheet.name}
    if earlier.plan and _needs_rules_slide(earlier.plan, format_name, rules):
        keys["before"] = ["rules"]
    if options := _new_options(format_name, rules, blank=not questions):
        keys["options"] = options
    return NewGame(keys, bool(questions))


def _needs_rules_slide(plan: ShowPlan, format_name: str, rules: str) -> bool:
    """Whether the show tells the room its rules, and has not told it this game's."""
    return "rules" in plan.slides and all((game.format, game.rules) != (format_name, rules) for game in plan.games)


def _new_options(format_name: str, rules: str, *, blank: bool) -> dict[str, Any]:
    """On a blank game's boards nothing is covered, so that every clue that is typed is played."""
    game_format = find_format(format_name)
    preset, options = game_format.presets[rules], dict(game_format.new_show_options)
    if blank and (boards := game_format.outline(preset, 1).boards):
        usual = game_format.reshape(preset, boards)
        bare = game_format.reshape(preset, [structs.replace(board, covered="") for board in boards])
        options |= {name: value for name, value in bare.items() if value != usual[name]}
    return options


def _from(folder: Path, path: Path) -> str:
    path, folder = path.resolve(), folder.resolve()
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _show_text(keys: dict[str, Any], options: dict[str, Any], *, crowd: bool) -> str:
    presets = find_format(keys["format"]).presets
    document = tomlkit.document()
    document.update({key: value for key, value in keys.items() if value or key == "players"})
    document.item("rules").comment(listed((f'"{name}"' for name in presets), "or"))  # type: ignore[union-attr]
    document.add(tomlkit.comment("minutes = 45  # the planned length, for the crew's clocks"))
    document.add(tomlkit.comment("seed = 7      # fixes shuffles, dice and other draws"))
    document.add("people", tomlkit.table().add(tomlkit.comment(PEOPLE_HINT)))
    document.add("music", tomlkit.table().add(tomlkit.comment(MUSIC_HINT)))
    if crowd:
        document.add("crowd", tomlkit.parse(CROWD)["crowd"])
    document.add("options", tomlkit.item(options))
    return tomlkit.dumps(document)


def _sample_questions(format_name: str, rules: str) -> list[Question]:
    """The sample's questions that these rules have room for, without their notes."""
    show = sample_show(format_name) if sample_show(format_name).exists() else sample_show("jeopardy")
    questions = read_sheet(show.with_name("questions.csv")).questions
    played = {question.category for question in in_play(trial(questions, format_name, rules)[1])}
    kept = (question for question in questions if question.category in played or not isinstance(question.round, int))
    return [structs.replace(question, notes="") for question in kept]
