"""The Final, the tiebreak and the winners (J12 to J16, C3, C5)."""

from tests.formats.jeopardy.shows import TO_FINAL, column, home, sheet, tv
from tests.formats.playing import action, answers, cues, give, offered, refusal, scores, sent, stage
from tests.support import Game

STAKED = "adjust Ana 300; adjust Ben 100; adjust Cy 100;" + TO_FINAL + "wager Ana 71; wager Ben 72; wager Cy 73; next;"
WRITTEN = STAKED + "write Ana Aardvark; write Ben Badger; write Cy Cougar; next;"
LEVEL = "adjust Ana 5; adjust Ben 5;"


def shown_scores(game, role="audience"):
    return [row.score for row in stage(game, role).scores]


def beats(game):
    labels = []
    while not game.state().over:
        labels.append(action(game, "next").label.removeprefix("Show "))
        game.play("next")
    return labels[:-1]


def test_with_nobody_above_zero_there_is_no_final_and_no_winner():
    assert tv().play("adjust Ana -5; to-final; expect winners none").state().over


def test_wager_is_secret_may_be_changed_and_is_cut_to_a_lowered_score():
    game = home().play(TO_FINAL)
    assert stage(game).banner.title == "Final category"
    assert "Clue F-1" not in sent(game, "audience") + sent(game, "player:Ana")
    give(game, "wager Ana 5", "player:Ana")
    give(game, "wager Ana 900", "player:Ana")
    roles = ("host", "player:Ana", "player:Ben", "audience")
    assert [answers(game, role)["Ana"].wager for role in roles] == [900, 900, None, None]
    assert answers(game.play("adjust Ana -400"), "host")["Ana"].wager == 600
    assert answers(game.play("undo"), "host")["Ana"].wager == 900


def test_player_lowered_to_zero_while_wagering_sits_out():
    game = home().play(TO_FINAL + "wager Ana 1; wager Ben 1; wager Cy 1; adjust Cy -1000; next")
    assert "no answer to write" in refusal(game, "write Cy Late")
    assert "not in the Final" in refusal(game.play("next"), "right Cy")


def test_scores_are_hidden_from_the_wagers_until_the_reveal_begins():
    game = home().play(STAKED + "next")
    assert shown_scores(game) == [None, None, None]
    assert shown_scores(game, "player:Ben") == [None, 1100, None]
    assert shown_scores(game, "host") == shown_scores(game.play("next")) == [1300, 1100, 1100]
    assert shown_scores(home(hide_scores_in_final=False).play(STAKED)) == [1300, 1100, 1100]


def test_cue_carries_no_hidden_score():
    assert home().play(STAKED + "fire right Ana").records[-1].cues[0].score is None
    assert tv().play(STAKED + "fire right Ana").records[-1].cues[0].score == 300


def test_final_timer_ends_writing_and_no_ruling_comes_before():
    game = home(final_seconds=8).play(STAKED + "refuse right Ana; wait 7.9; write Ana Quick")
    assert cues(game, "wait 0.2") == ["time-up", "final-reveal"]
    assert "Writing time is over" in refusal(game, "write Ben Slow")


def test_together_shows_every_response_then_the_correct_one_then_every_wager():
    game = home().play(WRITTEN + "next")
    assert [answer.text for answer in answers(game).values()] == ["Aardvark", "Badger", "Cougar"]
    assert not stage(game).card.revealed
    game.play("next; right Cy; wrong Ana")
    assert "ruling on Ben" in refusal(game, "next")
    assert "not a question is wrong" in stage(game, "host").prompt
    assert beats(game.play("right")) == ["the rulings", "the wagers"]
    assert scores(game) == [1229, 1172, 1173]


def test_lowest_first_goes_up_the_scores_with_equal_ones_in_seat_order():
    game = tv().play(WRITTEN + "right Ana; right Ben; right Cy")
    parts = [f"{name}’s {part}" for name in ("Ben", "Cy", "Ana") for part in ("response", "ruling", "wager")]
    assert beats(game) == [*parts, "the correct response"]


def test_ruling_may_change_until_it_is_shown_and_the_score_moves_with_the_wager():
    game = tv().play(WRITTEN)
    assert "Say whose" in refusal(game, "right")
    assert cues(game, "right Ben; next; wrong") == []
    assert answers(game)["Ben"].verdict == ""
    assert cues(game, "next") == ["wrong Ben"]
    assert "has been shown" in refusal(game, "right Ben")
    game.play("expect score Ben 100; next; expect score Ben 28")


def test_paper_answer_is_typed_in_until_revealed_and_a_withheld_one_stays_off_the_picture():
    game = home().play(STAKED + "write Cy Rude; next; transcribe Ana Aardvark; withhold Cy; next")
    assert [(answer.state, answer.text, answer.withheld) for answer in answers(game).values()] == [
        ("shown", "Aardvark", False),
        ("shown", "", False),
        ("shown", "", True),
    ]
    assert "revealed" in refusal(game, "transcribe Ben Badger")


def test_equal_leaders_share_the_win_with_a_cue_each():
    game = home().play(TO_FINAL + "adjust Cy -1000; wager Ana 0; wager Ben 0; until right; right Ana; wrong Ben")
    assert cues(game, "until end")[-3:] == ["winner Ana", "winner Ben", "end"]


def test_tiebreak_plays_its_rows_then_spares_then_a_blank_card():
    questions = sheet(*column("Owls", 1), "spare,Bees,Spare clue,x", "tiebreak,Ants,Tiebreak clue,x")
    game = tv(questions=questions).play(LEVEL + "until pick; end-round")
    texts = [stage(game.play("until arm")).card.text]
    texts += [stage(game.play("pass; until arm")).card.text for _ in range(2)]
    assert texts == ["Tiebreak clue", "Spare clue", ""]
    game.play("arm; buzz Ben; refuse rephrase; wrong; buzz Ana; right; until end; expect winners Ana")
    assert scores(game) == [5, 5, 0]


def test_adjustment_that_parts_the_leaders_ends_the_tiebreak():
    tv(questions=sheet(*column("Owls", 1))).play(
        LEVEL + "until pick; end-round; adjust Ben 1; next; expect winners Ben"
    )


def test_end_game_declares_equal_leaders_at_once():
    assert "tiebreak" in offered(tv().play(LEVEL + "end-game; expect winners Ana Ben"))


def test_overturning_the_final_works_out_the_winners_again():
    game = home(starting_score=0).play("adjust Ben 200;" + WRITTEN + "wrong Ana; wrong Ben; right Cy")
    refusal(game, "overturn final Ben")
    game.play("until end; expect winners Ana")
    details = {choice.words[-1]: choice.detail for choice in action(game, "overturn").inputs[0].choices}
    assert details["Ben"] == "Ben: $228 → $372. This changes the result, to a win for Ben."
    assert details["Cy"] == "Cy: $173 → $27"
    assert cues(game, "overturn final Ben") == ["winner Ben", "end"]
    assert scores(game) == [229, 372, 173]


def test_overturn_that_makes_a_tie_calls_for_a_tiebreak():
    game = tv().play(LEVEL + TO_FINAL + "wager Ana 1; wager Ben 1; until right; right Ana; wrong Ben; until end")
    game.play("overturn final Ben; until arm; arm; buzz Ben; right; until end; expect winners Ben")


def test_a_response_looks_right_only_if_it_is_a_question():
    questions = "round,category,value,clue,response\n1,Birds,200,One,1\nfinal,Birds,,Pink,What is a flamingo?"
    game = Game(questions=questions, rules="tv", options={"daily_doubles": [0], "values": [[200]]})
    game.play("until pick; adjust Ana 1; adjust Ben 1; adjust Cy 1; to-final; until wager")
    game.play("wager Ana 0; wager Ben 0; wager Cy 0; next")
    for name, text in {"Ana": "Flamingo", "Ben": "what’s a flamingo", "Cy": "Stork"}.items():
        game.send(["write", name, text])
    hints = {name: (answer.looks_right, answer.tag) for name, answer in answers(game, "host").items()}
    assert hints == {"Ana": (False, "Not a question"), "Ben": (True, ""), "Cy": (False, "")}
    assert "Not a question" not in sent(game, "player:Ana") + sent(game, "audience")


def test_the_host_is_told_when_a_spare_final_follows_the_wagers():
    questions = "round,category,value,clue,response\n1,Birds,200,One,1\nfinal,Birds,,Pink,2\nspare,Flags,,Red,3"
    game = Game(questions=questions, rules="tv", options={"daily_doubles": [0], "values": [[200]]})
    game.play("until pick; adjust Ana 500; to-final; until wager; wager Ana 100")
    assert stage(game, "host").prompt == "The wagers are in."
    assert stage(game.play("swap final"), "host").prompt.endswith("may wager again.")
