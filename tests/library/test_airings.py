"""Logs say when a question was aired and how it went."""

import shutil

import pytest
from msgspec import structs

from showctl.content.importers.question_file import read_sheet
from showctl.content.shows.template import sample_show
from showctl.engine.setup import Question
from showctl.library.past_logs import airings_in
from showctl.library.words import likeness
from tests.library.support import NILE_WON, air, responses, rivers, updated
from tests.support import showctl, write_show

NILE = Question("The longest in Africa", "What is the Nile?")


@pytest.mark.parametrize(
    ("script", "outcomes"),
    [
        (NILE_WON, ["1 right, 1 wrong"]),
        ("until pick; pick A1; pass", ["no answer"]),
        ("until pick; pick A1; undo", ["shown, then taken back"]),
        ("until pick; pick A1; swap A1; arm; buzz Cy; right", ["replaced while on air", "1 right"]),
        ("until pick; swap A1", []),
        ("until pick; practice; arm; buzz Cy; right", []),
        ("until pick; adjust Ana 5; adjust Ben 5; end-game; tiebreak; arm; buzz Ben; right", ["1 right"]),
        ("until pick; adjust Ana 5; to-final; until wager", []),
    ],
)
def test_a_question_is_aired_once_the_room_has_seen_it(tmp_path, script, outcomes):
    assert [airing.outcome for airing in airings_in(air(rivers(tmp_path), script))] == outcomes


def test_a_graded_question_is_aired_too(tmp_path):
    show = write_show(tmp_path, "fifth-grader", rules="tv", options={"classmates": ["Kit"]})
    log = air(show, "until classmate; classmate Kit; until pick; pick 1 1; next; answer; right")
    assert [airing.outcome for airing in airings_in(log)] == ["1 right"]


def test_no_kind_of_rehearsal_counts_and_a_live_show_does(tmp_path, live):
    show = rivers(tmp_path / "friday")
    assert airings_in(air(show, NILE_WON, rehearsal=True)) == []
    assert showctl("rehearse", show, "--log", tmp_path / "simulated.showlog").returncode == 0
    assert airings_in(tmp_path / "simulated.showlog") == []
    running = live(show=show).play(NILE_WON)
    assert [airing.likeness for airing in airings_in(running.log)] == [likeness(NILE)]


def test_a_repeat_is_known_though_retyped_and_copies_of_a_run_count_once(tmp_path):
    show = rivers(tmp_path / "friday")
    air(show, "until pick; pick A1; pass", "first", day=3)
    air(show, NILE_WON + "; next; pick A2", "second", day=10, run="shared")
    air(show, "until pick; pick A1", "standby", day=10, run="shared")
    aired = updated(show).aired
    warning = "Aired 2 times, last on 10 Mar 2026 in Friday quiz: 1 right, 1 wrong."
    assert aired.warning(Question("the longest  in Africa.", "Nile", value=800)) == warning
    assert aired.warning(structs.replace(NILE, response="Congo")) == ""
    assert responses("rivers", without=aired) == ["Doubs", "Tiber", "Atlas"]
    assert [*aired.summary([NILE, Question("New", "Yes")])] == [
        "1 question has aired before: 'The longest in Africa', on 10 Mar 2026 in Friday quiz."
    ]


def test_a_deleted_log_is_forgotten_but_a_show_that_was_taken_away_is_not(tmp_path):
    show = rivers(tmp_path / "friday")
    log = air(show, NILE_WON)
    assert updated(show).aired.of(NILE)
    log.unlink()
    assert not updated(show).aired.of(NILE)
    air(show, NILE_WON)
    updated(show)
    shutil.rmtree(show.parent)
    assert updated(show).aired.of(NILE)


@pytest.mark.parametrize("format", ["jeopardy", "fifth-grader"])
def test_sample_questions_are_named_until_they_are_rewritten(format):
    aired, [first, second, *_] = updated().aired, read_sheet(sample_show(format).with_name("questions.csv")).questions
    own = structs.replace(second, clue="A clue of my own")
    assert (aired.warning(first), aired.warning(own)) == ("Sample question.", "")
    assert [*aired.summary([first, own])] == ["1 of the 2 questions is a sample, which others may have seen."]
