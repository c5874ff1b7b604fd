from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from showctl.content.shows.show import load_show
from showctl.content.shows.toml_file import read_toml
from showctl.errors import Unusable
from tests.content.sheets import board, save
from tests.support import SCENARIOS, Game

SHOW = 'title = "Quiz"\nformat = "jeopardy"\nquestions = "questions.csv"\nplayers = ["Ana", "Zoë"]\n'


def load(folder, text, sheet=None, encoding="utf-8"):
    save(folder, sheet or board(categories=10))
    return load_show(save(folder, text, "show.toml", encoding))


def faults(folder, text):
    with pytest.raises(Unusable) as error:
        load(folder, text)
    return str(error.value).replace(str(folder / "show.toml"), "show").splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_show_as_windows_saves_it(tmp_path, encoding):
    text = SHOW + 'rules =\xa0"TV"\nseed = 7\nencoding = "cp1252"\n[options]\ndice = "table"\n'
    [game] = load(tmp_path, text.replace("\n", "\r\n"), encoding=encoding).games
    assert [(player.id, player.name) for player in game.players] == [(1, "Ana"), (2, "Zoë")]
    assert (game.rules, game.seed, game.options["dice"], game.options["categories"]) == ("tv", 7, "table", 6)


def test_a_folder_means_its_show_and_a_missing_seed_is_drawn(tmp_path):
    assert load(tmp_path, SHOW).games[0].seed != load_show(tmp_path).games[0].seed


def test_all_faults_come_at_once_with_their_lines(tmp_path):
    text = (
        SHOW.replace("Zoë", " ana") + 'sed = 7\nminutes = "long"\n[options]\ndice = "tabel"\ncategorys = 4\nseed = 1\n'
    )
    assert sorted(faults(tmp_path, text)) == [
        "show line 10: There is no option 'seed'. Move it above [options].",
        "show line 4: Two people are called 'ana'. Give each a name of their own.",
        "show line 5: There is no key 'sed' here. Did you mean 'seed'?",
        "show line 6: `minutes` must be a number (at least 0 and at most 1,440), not the text 'long'.",
        "show line 8: `dice` cannot be 'tabel'. Did you mean 'table'?",
        "show line 9: There is no option 'categorys'. Did you mean 'categories'?",
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SHOW.replace('"Quiz"', "“Quiz”"), "line 1: Invalid value. Use straight quotes"),
        (SHOW.replace('"questions', '"C:\\Quiz\\questions'), "line 3: Unescaped '\\' in a string. Write a path with /"),
        (SHOW.replace('"Zoë"]', '"Zoë"'), "line 4: Unclosed array"),
        (SHOW.replace("jeopardy", "jepardy"), "line 2: There is no format 'jepardy'. Did you mean 'jeopardy'?"),
        (SHOW.replace("questions.csv", "gone.csv"), "line 3: There is no file"),
        (SHOW.replace('"Ana", "Zoë"', ""), "line 4: A game has 1 to 12 players, not 0"),
        (SHOW.replace("Ana", "A" * 61), "line 4: The name"),
        (SHOW.replace('"Ana"', "1"), "line 4: Item 1 of `players` must be text in quotes, not 1."),
        (SHOW + 'encoding = "klingon"', "line 3: questions.csv cannot be read as 'klingon'"),
        (SHOW + 'theme = "midnite"', "line 5: There is no theme 'midnite'"),
        (SHOW + 'logo = "gone.png"', "line 5: The logo names"),
        (SHOW + 'columns = { clew = "A" }', "line 5: `clew` cannot be 'clew'. Did you mean 'clue'?"),
        (SHOW + '[options]\ndaily_doubles = [["Z9"]]', "line 6: Round 1 has no clue at 'Z9'"),
        (SHOW + "[[game]]\n[[game]]\nadvance = [2]", "line 7: `advance` must name earlier games"),
        (SHOW + "[[game]]\n[[game]]\n[game.options]\ndice = 3", "line 8: `dice` must be 'auto' or 'table', not 3."),
        (SHOW + "game = 3", "line 5: `game` must be a list"),
        (SHOW + "game = [1]", "line 5: Item 1 of `game` must be a table"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_is_named_once(tmp_path, text, fault):
    found = faults(tmp_path, text)
    assert found[0].startswith(f"show {fault}")
    assert len(found) == 1


def test_a_missing_media_file_does_not_stop_the_show(tmp_path):
    [game] = load(tmp_path, SHOW, "clue,response,media\nSee,Owl,owl.png\nHear,Lark,\n").games
    assert game.questions[0].media.sha256 == ""


def test_an_evening(tmp_path):
    plan = load(
        tmp_path,
        f"""{SHOW}seed = 7
        minutes = 120
        [options]
        dice = "table"
        [[game]]
        minutes = 30
        [[game]]
        title = "Second heat"
        players = ["Cy", "ZOË"]
        options = {{ starting_score = 0 }}
        [[game]]
        format = "fifth-grader"
        rules = "tv"
        questions = '{SCENARIOS / "grades.csv"}'
        advance = [1, 2]
        carry_scores = true
        break_minutes = 10
        """,
    )
    first, second, last = plan.games
    assert [game.title for game in plan.games] == ["Quiz: Game 1", "Second heat", "Quiz: Game 3"]
    assert (plan.minutes, first.minutes, second.minutes, last.break_minutes) == (120, 30, None, 10)
    assert [player.id for player in second.players] == [3, 2]
    assert (second.options["dice"], second.options["starting_score"]) == ("table", 0)
    assert (last.advance, last.carry_scores) == ((1, 2), True)
    assert [player.competes for player in last.players] == [False] * 5
    assert len({game.seed for game in plan.games}) == 3
    assert load_show(tmp_path) == plan


def test_no_question_repeats_in_an_evening(tmp_path):
    load(tmp_path, SHOW + "[[game]]\n[[game]]\n")
    game = Game(tmp_path)
    first = {question.clue for slot, question in game.show.game.questions.items() if slot[0].isdigit()}
    game.play("until pick; end-game; next; next")
    second = {question.clue for slot, question in game.show.game.questions.items() if slot[0].isdigit()}
    assert (len(first), len(second), first & second) == (50, 50, set())
    assert faults(tmp_path, SHOW + "[[game]]\n" * 3)[0].startswith("Game 3: Earlier games use 101 of its questions")


def test_a_player_may_share_a_name_with_one_of_the_presets_classmates(tmp_path):
    text = f"format = 'fifth-grader'\nrules = 'tv'\nquestions = '{SCENARIOS / 'grades.csv'}'\nplayers = "
    classmate = load(tmp_path, text + "['Ana']").games[0].players[-1].name
    players = load(tmp_path, text + f"['{classmate}']").games[0].players
    assert [player.competes for player in players if player.name == classmate] == [True]


class Lamp(Struct, tag="lamp", tag_field="kind", forbid_unknown_fields=True):
    colour: Literal["red", "green"] = "red"


class Bell(Struct, tag="bell", tag_field="kind", forbid_unknown_fields=True):
    strokes: Annotated[int, Meta(ge=1)]

    def __post_init__(self):
        if self.strokes == 13:
            raise ValueError("`strokes` cannot be thirteen.")


class Room(Struct, forbid_unknown_fields=True):
    note: str = ""
    part: list[Lamp | Bell] = []
    cues: dict[str, list[Lamp]] = {}


def test_faults_in_nested_tables_have_their_lines(tmp_path):
    text = """note = '''
    [[part]]
    '''
    [[part]]
    kind = "lammp"
    [[part]]
    kind = "bell"
    strokes = 13
    [[part]]
    kind = "bell"
    [[part]]
    [cues]
    buzz = [
        { colour = "gren" },
    ]"""
    path = save(tmp_path, text, "room.toml")
    with pytest.raises(Unusable) as error:
        read_toml(path, Room)
    assert str(error.value).replace(f"{path} ", "").splitlines() == [
        "line 5: `kind` cannot be 'lammp'. Did you mean 'lamp'?",
        "line 8: `strokes` cannot be thirteen.",
        "line 9: `strokes` is missing. Add it, as a whole number (at least 1).",
        "line 11: `kind` is missing. Use 'lamp' or 'bell'.",
        "line 13: `colour` cannot be 'gren'. Did you mean 'green'?",
    ]


def test_each_of_the_shows_options_reaches_the_games_that_have_it(tmp_path):
    show = SHOW.replace('format = "jeopardy"\n', "") + '[options]\ndice = "table"\ntoken = 5\n'
    grades = (SCENARIOS / "grades.csv").as_posix()
    games = f'[[game]]\nformat = "jeopardy"\n[[game]]\nformat = "fifth-grader"\nquestions = "{grades}"\n'
    first, second = load(tmp_path, show + games).games
    assert (first.options["dice"], second.options["token"]) == ("table", 5)
    assert "no option 'token'" in faults(tmp_path, SHOW + "[options]\ntoken = 5\n")[0]


def test_a_sheet_given_as_a_show_is_named_as_one(tmp_path):
    with pytest.raises(Unusable, match="is a question sheet"):
        load_show(save(tmp_path, board()))
