"""Writing, answering, the cheats, tokens and classmates (G3 to G8, G12, C2, C3, C8)."""

import pytest

from showctl.formats.fifth_grader import FifthGrader
from tests.formats.fifth_grader.shows import CLASS, SHORT, ask, home, tv, win
from tests.formats.playing import action, answers, give, offered, refusal, scores, sent, stage
from tests.support import Game

WRITTEN = "until pick; pick 1; write Ana Aardvark; write Ben Badger; write Cy Cougar; next;"
WITH_KIT = "until classmate; classmate Kit;"


def readers(game, word):
    roles = ["audience", "host", *(f"player:{player.name}" for player in game.show.game.players)]
    return {role.removeprefix("player:") for role in roles if word in sent(game, role)}


def test_written_answer_is_for_its_writer_and_the_crew_to_the_end():
    game = home().play("until pick; pick 1; write Ben Badger")
    assert {name: answer.state for name, answer in answers(game).items()} == {
        "Ana": "waiting",
        "Ben": "in",
        "Cy": "waiting",
    }
    assert "wait for an answer from Cy." in stage(game, "host").prompt
    for script in ("", "next", "answer", "right"):
        assert readers(game.play(script), "Badger") == {"host", "Ben"}


def test_crew_get_a_hint_but_no_ruling_is_made_for_them():
    game = home().play("until pick; pick 1; write Ben 'answer 1-1'; next; answer Answer 1-1")
    assert answers(game, "host")["Ben"].looks_right
    assert not answers(game, "player:Ben")["Ben"].looks_right
    game.play("expect responding Ana; wrong; pass; expect score Ana 0")


def test_typed_answer_is_shown_and_a_spoken_one_leaves_the_writing_secret():
    game = home().play(WRITTEN + "answer")
    assert (answers(game, "host")["Ana"].tag, answers(game, "host")["Ana"].focus) == ("Locked in", True)
    assert answers(game) == {}
    assert readers(game, "Aardvark") == {"host", "Ana"}
    assert answers(game.play("reveal"))["Ana"].text == "Aardvark"
    assert answers(game.play("undo; undo; answer Two words"))["Ana"].text == "Two words"
    assert "revealed" in refusal(game, "transcribe Ana Other")


def test_player_is_responding_from_locking_in_until_the_ruling():
    home().play(ask() + "expect responding none; answer; expect responding Ana; wrong; expect responding none")
    home().play(ask() + "peek Cy; copy Ben; expect responding Ana; right Cy; expect responding Ana")


def test_correct_answer_waits_for_the_save_and_every_helper():
    game = home().play(ask() + "peek Ben; answer")
    for script in ("wrong", "save Cy", "right Cy"):
        assert readers(game.play(script), "Answer 1-1") == {"host"}
    assert scores(game) == [1000, 0, 1000]
    card = stage(game.play("wrong")).card
    assert (card.response, card.verdict) == ("Answer 1-1", "right")


def test_peek_at_a_rival_is_never_shown_to_the_audience_or_other_rivals():
    game = home().play(WRITTEN + "peek Ben")
    assert "do not read it out" in stage(game, "host").prompt
    assert (stage(game).tokens[0].state, stage(game).tokens[0].holder) == ("active", "Ben")
    assert "Ben’s answer has been revealed" in refusal(game, "transcribe Ben Other")
    for script in ("", "answer; refuse reveal Ben", "right", "right Ben"):
        assert readers(game.play(script), "Badger") == {"host", "Ana", "Ben"}


def test_peek_at_a_classmate_is_shown_to_everyone():
    game = tv().play(WITH_KIT + "pick 1; write Kit Koala; write Lou Lemur; next; peek")
    assert answers(game)["Kit"].text == "Koala"
    assert readers(game, "Lemur") == {"host", "Lou"}


@pytest.mark.parametrize("cheat", ["copy Ben", "answer; wrong; save Ben"])
@pytest.mark.parametrize("turning", ["reveal", "reveal Ben", "right", "wrong Ben"])
def test_copied_or_saving_answer_lies_face_down_until_it_is_turned_over_or_ruled_on(cheat, turning):
    game = home().play(WRITTEN + cheat)
    assert readers(game, "Badger") == {"host", "Ben"}
    assert [(name, answer.focus) for name, answer in answers(game).items()] == [("Ben", True)]
    assert action(game, "reveal").primary
    assert answers(game.play(turning))["Ben"].text == "Badger"
    assert readers(game, "Cougar") == {"host", "Cy"}


def test_answer_on_paper_can_be_typed_in_until_it_turns_over():
    game = home().play(ask() + "copy Ben; reveal")
    assert (answers(game)["Ben"].state, answers(game)["Ben"].text) == ("shown", "")
    assert answers(game.play("undo; transcribe Ben Badger; reveal"))["Ben"].text == "Badger"
    assert "revealed" in refusal(game, "transcribe Ben Other")


def test_withheld_answer_stays_off_the_picture_but_still_counts():
    game = home().play(WRITTEN + "withhold Ben; peek Ben")
    assert answers(game, "player:Ana")["Ben"].text == "Badger"
    game.play("copy Ben; right")
    assert "Badger" not in sent(game, "audience")
    assert scores(game) == [1000, 2000, 0]


def test_player_cannot_put_a_withheld_answer_on_the_picture_by_locking_it_in():
    game = home().play(WRITTEN + "withhold Ana")
    give(game, "answer Aardvark", "player:Ana")
    assert readers(game.play("right"), "Aardvark") == {"host", "Ana"}


def test_answer_can_be_withheld_after_the_ruling():
    game = home().play(ask() + "answer Rude; right; withhold Ana")
    assert readers(game, "Rude") == {"host", "Ana"}


def test_written_answer_stays_with_its_question_through_undo():
    game = home().play(WRITTEN + "undo; undo; pick 2")
    assert answers(game, "host")["Ben"].text == ""
    assert answers(game.play("undo; pick 1"), "host")["Ben"].text == "Badger"


@pytest.mark.parametrize("ruling", ["right", "right Ana", "right Ben"])
def test_one_ruling_settles_a_copy_for_both(ruling):
    game = home().play(ask() + f"copy Ben; {ruling}")
    assert scores(game) == [1000, 1000, 0]
    assert stage(game).card.revealed


def test_helper_earns_a_token_for_each_cheat_and_is_ruled_on_once():
    game = home(token=7).play(ask() + "peek Ben; answer; right Ben; expect score Ben 7")
    assert "has been ruled on" in refusal(game, "wrong Ben")
    game.play("wrong; save Ben")
    assert scores(game) == [1000, 14, 0]
    assert stage(game).scores[1].tokens == 2
    assert answers(game)["Ben"].tag == "Peek + Save"


def test_save_on_an_answer_that_was_ruled_wrong_loses_the_turn():
    game = home().play(win(1) + ask() + "copy Ben; wrong; save Ben")
    assert scores(game) == [0, 0, 0]
    assert (stage(game).card.verdict, stage(game).result.text) == ("", "Wrong: Ana")


def test_wrong_answer_with_no_save_left_loses_at_once():
    game = home().play(ask() + "answer; wrong; save Ben; right;" + ask() + "answer; wrong")
    assert scores(game) == [0, 1000, 0]
    refusal(game, "save Cy")


def test_bare_ruling_goes_to_the_player_then_to_the_only_helper_waiting():
    game = home().play(ask() + "peek Ben; answer; wrong; save Cy")
    assert "both waiting" in refusal(game, "right")
    game.play("undo; right; expect score Ben 1000")
    assert "Save comes next" in refusal(game, "right")


@pytest.mark.parametrize("ending", ["walk", "answer; wrong; pass"])
def test_peeked_helper_earns_their_token_though_the_turn_has_ended(ending):
    game = home(walk_away="any-time").play(ask() + f"peek Ben; {ending}; refuse next; right")
    assert scores(game) == [0, 1000, 0]


def test_lone_player_has_no_cheats_and_so_may_walk():
    game = home(["Ana"]).play(win(1) + ask())
    assert "nobody to ask" in refusal(game, "peek")
    game.play("walk; until end; expect winners Ana; undo; undo; undo; answer; wrong; until end; expect winners none")


@pytest.mark.parametrize(
    ("script", "line", "reason"),
    [
        ("until pick", "answer", "No question"),
        ("until pick", "classmate Ben", "no classmates"),
        ("until pick; pick 1", "answer", "still writing"),
        ("until pick; pick 1", "copy Ben", "still writing"),
        (ask(), "peek", "Say whose"),
        (ask(), "peek Zed", "no player 'Zed'"),
        (ask(), "copy Ana", "Nobody helps themselves"),
        (ask(), "save Ben", "wrong answer"),
        (ask(), "pass", "no Save to decline"),
        (ask(), "reveal", "No answer"),
        (ask(), "answer " + "x" * 501, "500 characters"),
        (ask(), "arm", "no 'arm'"),
        (ask() + "peek Ben", "peek Cy", "Peek is spent"),
        (ask() + "peek Ben", "right Ben", "locked in or walked"),
        (ask() + "answer", "peek Ben", "has locked in"),
        (ask() + "answer", "right Cy", "not in play"),
        (ask() + "answer; wrong", "save Ana", "Nobody helps themselves"),
    ],
)
def test_refusal_gives_its_reason(script, line, reason):
    assert reason in refusal(home().play(script), line)


def test_player_in_control_plays_from_a_phone_and_the_others_only_write():
    game = home().play("until pick")
    refusal(game, "pick 1", "player:Ben")
    give(game, "pick 1 2", "player:Ana")
    give(game, "write Ben Badger", "player:Ben")
    refusal(game, "write Ben Forged", "player:Ana")
    refusal(game, "next", "player:Ana")
    game.play("next")
    assert (offered(game, "player:Ana"), offered(game, "player:Ben")) == ({"answer", "peek", "copy"}, set())
    give(game, "peek Ben", "player:Ana")
    give(game, "answer Badger", "player:Ana")
    refusal(game, "right", "player:Ana")
    assert offered(game.play("wrong"), "player:Ana") == {"save", "pass"}


def test_classmates_write_but_have_no_score_token_or_turn():
    game = tv(token=500).play(WITH_KIT + "pick 1")
    give(game, "write Kit Koala", "player:Kit")
    game.play("next; copy; right")
    assert game.state().scores == {"Ana": 1000}
    assert "does not compete" in refusal(game, "adjust Kit 5")
    game.play("end-turn; expect winners Ana")


def test_podium_is_filled_once_for_two_questions_and_only_from_the_class():
    game = tv(["Ana", "Ben"]).play("until classmate")
    assert "pick" not in offered(game)
    assert "Kit, Lou, Max, Noor, Oz" in refusal(game, "pick 1")
    assert "not a classmate" in refusal(game, "classmate Ben")
    assert "Kit stays" in refusal(game.play(WITH_KIT + win(1) + "until pick"), "classmate Lou")
    assert "Only Kit" in refusal(game.play(ask()), "peek Ben")
    game.play("answer; right; until classmate")
    assert [choice.label for choice in action(game, "classmate").inputs[0].choices] == CLASS[1:]
    game.play("walk;" + WITH_KIT + "expect control Ben")


def test_with_every_cheat_spent_the_podium_stays_empty():
    game = tv().play(WITH_KIT + ask() + "peek; answer; wrong; save; right;" + ask() + "copy; right; until pick")
    assert "No cheat is left" in refusal(game, "classmate Lou")
    game.play(win(2))


def test_when_every_classmate_has_served_the_cheats_count_as_spent():
    game = home(["Ana"], classmates=["Kit"]).play(WITH_KIT + win(1, 1) + ask(2))
    game.play("refuse peek; walk; expect score Ana 2000")


def test_classmate_may_help_with_the_million_where_cheats_apply():
    options = SHORT | {"million_cheats": True}
    opening = WITH_KIT + win(1, 2) + "until classmate; classmate Lou;" + win(3, 4) + "until classmate; classmate Max;"
    tv(**options).play(opening + win(5) + ask("million") + "copy Max; right; until end; expect winners Ana")


def test_preset_classmate_gives_way_to_a_player_of_the_same_name():
    first, *others = FifthGrader.presets["tv"].classmates
    players = Game(format="fifth-grader", rules="tv", players=[first.upper()]).show.game.players
    assert [player.name for player in players] == [first.upper(), "Bodhi", *others]
