"""The check's problems in the launcher's terms: the page and field at fault, and a sentence with no file syntax."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from consoles.launcher.draft import ShowDraft, typed
from showctl.errors import Unusable
from showctl.offline import OrderKeys, Problem, formats, quoted

QUESTIONS, RULES, PLAYERS, ADD_GAME = "Questions", "Rules", "Players", "Add a game"
LOOK, MUSIC, SETUP, PAST_RUNS = "Branding", "Music", "Setup", "Past runs"
RUNNING_ORDER, SHOW, CROWD = "Running order", "Title and files", "Crowd"

GAME_FIELDS = {
    "format": "Game",
    "rules": "Rules",
    "questions": "Questions file",
    "players": "Players",
    "advance": "Winners of",
    "advance_best": "The crowd’s best",
    "carry_scores": "Scores",
    "break_minutes": "Break before it",
}
PLAYER_KEYS = ("players", "advance", "advance_best", "carry_scores")
SHOW_FIELDS = {"title": "Title", "minutes": "Planned length", "seed": "Shuffle"}
LOOK_FIELDS = {"theme": "Theme", "logo": "Logo"}
SLIDE_FIELDS = {"notes": "Notes for the host", "media": "Pictures or video", "ending": "Ending"}
SLIDE_NAMED = re.compile(r"(?:[Tt]he|no) slide '(.*?)'")
CROWD_FIELDS = {"play": "Questions", "teams": "Table names", "seconds": "Seconds to answer", "limit": "Most guests"}
DESK_FIELDS = {"preset": "Desk", "host": "Address", "port": "Port", "cue_list": "Cue list"}
MAX_PLACE_CHARACTERS = 40
PLACE = re.compile(r"^(?:Game \d+: )?.*?\.toml\S*(?: line \d+)?: ")
SHEET_REMEDY = re.compile(
    r" (?:Head them|Rename one|To swap them|If that is right|To settle it),? .*put \w+ .*", re.DOTALL
)
FILE_SYNTAX = re.compile(
    r" [^.]*: \w+ = .*"
    r"| in \[ \]| in quotes|, without quotes|, or tables with \[\[double brackets\]\]"
)


@dataclass(frozen=True)
class Page:
    title: str
    game: int = 0
    """The game's index, for a page that each game has."""


@dataclass(frozen=True)
class Fault:
    level: str
    """`error`, `warning`, or `to-do` for a game that is still blank: no mistake, but the show cannot start."""
    sentence: str
    pages: tuple[Page, ...] = ()
    """Those that have its field. With none, it names its place in a spreadsheet or a file."""
    key: str = ""
    """Its field's, such as `players`, `options.ladder` or `desk.0.port`."""
    place: str = ""
    """Its page and field, in words."""

    def is_of_slide(self, name: str) -> bool:
        return self.key.rpartition(".")[0] == f"slides.{name}"

    def __str__(self) -> str:
        return f"{self.place}: {self.sentence}" if self.place else self.sentence


def key_title(key: str) -> str:
    known = GAME_FIELDS | SHOW_FIELDS | LOOK_FIELDS | {"walk_in": "Walk-in"} | DESK_FIELDS | SLIDE_FIELDS
    return known.get(key) or key.replace("_ms", " (ms)").replace("_", " ").capitalize()


def without_file_syntax(message: str) -> str:
    """Takes out a question file's remedies that are for the show file and the command line."""
    return SHEET_REMEDY.sub("", message)


def plain_sentence(message: str) -> str:
    """Takes the file, its line and its syntax out of a message, and calls each key by its field's name."""
    sentence = FILE_SYNTAX.sub("", PLACE.sub("", without_file_syntax(message), count=1))
    return re.sub(r"`(\w+)`", lambda found: f"“{key_title(found[1])}”", sentence)


def locate(problem: Problem, draft: ShowDraft) -> Fault:
    pages, key = _field_of(problem.keys, draft)
    message = problem.message.replace(f"{draft.folder}{os.sep}", "")
    if fault := _in_running_order(problem, plain_sentence(message), draft):
        return fault
    if not pages:
        return Fault(problem.level, message)
    if key == "questions" and "has no questions" in message:
        blank = tuple(Page(QUESTIONS, page.game) for page in pages)
        which = f"Game {pages[0].game + 1}" if len(draft.games) > 1 else "The game"
        return Fault("to-do", f"{which} has no questions yet. Type, paste or import them.", blank)
    name = key.rpartition(".")[2]
    field = (CROWD_FIELDS.get(name) if pages[0].title == CROWD else "") or key_title(name)
    if (page := pages[0].title) in (RULES, PLAYERS):
        page = f"Game {pages[0].game + 1}" if len(draft.games) > len(pages) else ""
    return Fault(problem.level, plain_sentence(message), pages, key, f"{page}, {field}" if page else field)


def _in_running_order(problem: Problem, sentence: str, draft: ShowDraft) -> Fault | None:
    """A slide's fault has the key `slides.NAME.FIELD`, where the field may be empty."""
    named, pages, order = SLIDE_NAMED.search(sentence), (Page(RUNNING_ORDER),), OrderKeys.of(draft.keys)
    match problem.keys:
        case ["slides", str(name), str(field), *_]:
            pass
        case ["slides", str(name)]:
            field = ""
        case ["before" | "after"] | ["game", _, "before" | "after"] if named:
            name, field = named[1], ""
        case [] if named and named.start() == 0:
            # The check of media files knows them by what names them, and not by their keys.
            name, sentence = named[1], sentence[named.end() :].removeprefix(": ")
            field = "music" if any(each in sentence for each in order.files(name, "music")) else "media"
        case ["before" | "after" | "ending" | "slides", *_] | ["game", _, "before" | "after", *_]:
            return Fault(problem.level, sentence, pages, place=RUNNING_ORDER)
        case _:
            return None
    if not field:
        field = "media" if "no sponsors" in sentence else "text" if re.search("prizes|too long", sentence) else ""
    title = order.slides.get(name.casefold(), {}).get("title")
    place = f"{RUNNING_ORDER}, {str(title or name.capitalize())[:MAX_PLACE_CHARACTERS]}"
    sentence = re.sub(rf"(?<=[Tt]he slide) {re.escape(quoted(name))}", "", sentence)
    return Fault(problem.level, sentence, pages, f"slides.{name.casefold()}.{field}", place)


def _field_of(keys: tuple[str | int, ...], draft: ShowDraft) -> tuple[tuple[Page, ...], str]:
    """The pages that have a field for these keys, and that field's key."""
    games = range(len(draft.games))
    match keys:
        case ["music", *_]:
            return (Page(MUSIC),), ".".join(map(str, keys[:2]))
        case ["crowd", *_]:
            return (Page(CROWD),), ".".join(map(str, keys[:2]))
        case ["sound"]:
            return (Page(SETUP),), "sound"
        case ["desk", int(index)]:
            return (Page(SETUP),), f"desk.{index}.preset"
        case ["desk", int(index), str(name)] if name in DESK_FIELDS:
            return (Page(SETUP),), f"desk.{index}.{name}"
        case ["game", int(index), "options", str(name)] if _has_option(draft, index, name):
            return (Page(RULES, index),), f"options.{name}"
        case ["game", int(index), str(name), *_] if name in GAME_FIELDS or name in ("title", "minutes"):
            return (Page(_game_page(name), index),), name
        case ["options", str(name)]:
            own = [typed(game, "options", dict) if game is not draft.keys else {} for game in draft.games]
            return tuple(
                Page(RULES, i) for i in games if name not in own[i] and _has_option(draft, i, name)
            ), f"options.{name}"
        case ["people", *_]:
            return tuple(Page(PLAYERS, i) for i in games), "people"
        case ["branding", "studio" | "classroom", str(name)]:
            return (Page(LOOK),), f"branding.{name}"
        case ["branding", *_]:
            return (Page(LOOK),), ".".join(map(str, keys))
        case ["desk", int(index), "cues", str(name), *_]:
            return (Page(SETUP),), f"desk.{index}.cues.{name}"
        case [str(name), *_] if name in SHOW_FIELDS:
            return (Page(SHOW),), name
        case [str(name), *_] if name in LOOK_FIELDS:
            return (Page(LOOK),), name
        case [str(name), *_] if name in GAME_FIELDS:
            return tuple(
                Page(_game_page(name), i) for i in games if draft.games[i] is draft.keys or name not in draft.games[i]
            ), name
    return (), ""


def _game_page(key: str) -> str:
    return PLAYERS if key in PLAYER_KEYS else RULES


def _has_option(draft: ShowDraft, index: int, option: str) -> bool:
    with suppress(Unusable, IndexError):
        name, rules = draft.format(index)
        return any(each.encode_name == option for each in msgspec.structs.fields(formats()[name].presets[rules]))
    return False
