"""After a seat changes hands, the screens still name whoever pressed and answered."""

import pytest

from tests.formats.playing import stage
from tests.log.report.test_what_happened import rivers, rows_of, wagered, writing

REPLACE = "replace-player Ana Dee"


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("buzz Ana; REPLACE; right", "Ana"),
        ("buzz Ana; right; next; REPLACE; undo", "Ana"),
        ("buzz Ana; right; REPLACE; undo; undo; redo; redo; rename Ana Anna", "Anna"),
        ("buzz Ana; REPLACE; replace-player Dee Eve; right", "Ana"),
        ("buzz Ana; REPLACE; undo; arm; buzz Dee; right", "Dee"),
        ("buzz Ben; wrong; REPLACE; buzz Dee; right", "Dee"),
        ("buzz Ana; right; REPLACE; next; pick A2; arm; buzz Dee; right", "Dee"),
    ],
)
def test_result_names_whoever_buzzed_as_the_report_does(script, name, tmp_path):
    game = rivers().play("pick A1; arm;" + script.replace("REPLACE", REPLACE))
    result = stage(game).result
    assert (result.text, result.parts[-1].name) == (f"Right: {name}", name)
    assert rows_of(game, tmp_path)("clue", "result")[-1] == (result.text,)
    assert stage(game, "host").prompt.startswith(f"Right: {name}. ")
    assert stage(game).scores[0].name in ("Dee", "Eve")


def test_buzz_order_names_whoever_pressed_and_the_crew_are_told_why():
    game = rivers().play(f"pick A1; arm; buzz Ana Ben@30; {REPLACE}; replace-player Ben Eve")
    view = game.view("host")
    assert [finish.text for finish in view.crew.race] == ["Ana first", "Ben +30 ms"]
    assert view.stage.prompt.endswith(" Ana answered before Dee took over.")
    assert stage(game.play("right"), "host").prompt.startswith("Right: Ana. Next pick: Dee.")
    crew = game.play("undo; wrong; buzz Eve").view("host").crew
    assert [finish.text for finish in crew.race] == ["Eve first"]
    assert [step.label for step in crew.history[:2]] == ["Eve buzzed in", "Ana wrong, −$200"]


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("next; write Ana Atlas; next; REPLACE", "Ana"),
        ("next; next; REPLACE; transcribe Dee Atlas", "Ana"),
        ("next; write Ana Globe; REPLACE; write Dee Atlas; next", "Dee"),
    ],
)
def test_final_answer_is_shown_under_its_writers_name(script, name):
    answer = stage(wagered().play(script.replace("REPLACE", REPLACE)), "host").answers[0]
    assert (answer.name, answer.text) == (name, "Atlas")


def test_copied_answer_keeps_its_helpers_name():
    game = writing().play("next; copy; replace-player Kit Zed")
    assert [(each.name, each.tag) for each in stage(game, "host").answers] == [("Ana", "Copied Kit"), ("Kit", "Copy")]
    assert stage(game.play("right")).result.text == "Right: Ana, with Kit’s answer"
    assert [token.holder for token in stage(game).tokens if token.holder] == ["Kit"]


def test_reports_heading_for_a_turn_has_the_latest_name(tmp_path):
    game = writing().play("next; answer; right; rename Ana Anna")
    [(heading,)] = rows_of(game, tmp_path)("clue", "round")
    assert heading.startswith("Anna’s turn")


def test_captions_prompts_and_buttons_name_the_helper_who_answered():
    game = writing().play("next; answer; wrong; save; replace-player Kit Zed")
    assert stage(game).prompt == "Can Kit save Ana?"
    assert stage(game, "host").prompt.startswith("Ana will be saved if Kit’s answer is right.")
    (right,) = (action for action in game.view("host").actions if action.tone == "right")
    assert (right.label, right.words) == ("Kit right", ("right", "Zed"))
    assert stage(game.play("right Zed")).prompt == "Saved by Kit!"
    assert [token.holder for token in stage(game.play("next")).tokens if token.state == "spent"] == [""]
