"""Slides, breaks and the finale, as GO comes to them and as they are called up."""

import pytest
from msgspec import structs

from screens.consoles import evening_tour
from showctl.content.shows.template import prepare_game
from showctl.content.shows.template import write_show as new_show
from showctl.engine.director import Origin
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import PRODUCER, Viewer
from tests.support import SCENARIOS, Game

GRADES = {"format": "fifth-grader", "questions": str(SCENARIOS / "grades.csv")}
SLIDES = {"film": {"media": "film.mp4"}, "raffle": {"title": "The raffle", "notes": "Hold up the hamper."}}
TIMED = {"rules": "tv", "options": {"daily_doubles": [0, 0]}, "slides": SLIDES}


def evening(**keys):
    first = {"title": "Teams", "players": ["Ana", "Ben"], "after": ["raffle"]}
    second = {"title": "Class", "players": ["Di"], "break_minutes": 10, "before": ["rules"], **GRADES}
    return Game(
        **{"before": ["welcome", "film"], "after": ["thanks"], "slides": SLIDES, "game": [first, second]} | keys
    )


def go(game):
    (action,) = (each for each in game.view().actions if each.primary)
    return action


def cues(game):
    return [cue.name for cue in game.records[-1].cues]


def rules_of(**keys):
    return "\n".join(row.text for row in Game(before=["rules"], **keys).view("audience").slide.rows)


def test_go_says_what_it_will_do_and_each_place_has_its_cue():
    game, seen = evening(), []
    assert (game.show.look.name, game.view().crew.started) == ("slide-welcome", None)
    while not game.show.all_shown:
        if game.show.next_place is None:
            game.play("end-game")
        label, promised = go(game).label, game.view().crew.up_next
        seen.append((label, *cues(game.play("next"))))
        assert game.view().crew.on_air == promised and game.view().crew.started == 0
    assert seen == [
        ("Play: Film", "slide-film"),
        ("Open Teams", "titles"),
        ("Show the scores", "standings"),
        ("Show: The raffle", "slide-raffle"),
        ("Start the break", "break"),
        ("Show: How to play", "slide-rules"),
        ("Open Class", "titles"),
        ("Show: Winners", "slide-winners"),
        ("Show: Thank you", "slide-thanks"),
    ]
    game.play("refuse next")


def test_a_break_goes_on_counting_when_a_go_too_many_is_undone():
    game = evening().play("next; next; end-game; next; next; wait 5; next; wait 60; next; wait 2; undo")
    assert (game.view("audience").slide.ends - game.now(), cues(game)) == (538, ["break"])
    assert game.play("redo").view("audience").slide.template == "rules"


def test_a_skipped_slide_is_passed_over_until_that_is_undone():
    game = evening().play("skip-slide")
    assert (game.view().crew.on_air, go(game).label) == ("Welcome", "Open Teams")
    assert go(game.play("refuse skip-slide; undo")).label == "Play: Film"


@pytest.mark.parametrize(("ending", "ranked"), [("winners", {"Di"}), ("both", {"Ana", "Ben", "Di"})])
def test_games_are_ranked_together_only_where_the_show_asks(ending, ranked):
    game = evening(ending=ending).play("next; next; adjust Ben 5; end-game; next; next; next; next; next")
    finale = game.play("adjust Di 9; end-game; next").view("audience")
    assert [(row.label, row.text, row.amount) for row in finale.slide.rows] == [
        ("Teams", "Ben", "$1,005"),
        ("Class", "Di", "$9"),
    ]
    assert {score.name for score in finale.stage.scores} == ranked
    assert game.play("next").view().crew.on_air == ("Standings" if ending == "both" else "Thank you")


def test_a_slide_that_is_called_up_stops_the_game_and_go_leads_back():
    game = Game(**TIMED).play("until pick; pick A1; arm; wait 1")
    late_tap = next(action for action in game.view().actions if action.words == ("pass",))
    steps = game.play("slide raffle").show.steps
    assert (cues(game), game.view("host").stage.prompt) == (["slide-raffle"], "Hold up the hamper.")
    with pytest.raises(Refusal, match="moved on"):
        game.send("pass", Origin("host", token=late_tap.token))
    game.play("wait 30; buzz Ana; expect responding none; hold; resume; wait 30")
    assert {"arm", "pass"}.isdisjoint(game.state().offered)
    back = go(game)
    game.send(back.words, Origin("host", token=back.token))
    assert (back.label, game.view().slide, cues(game)) == ("Back to the game", None, ["clue"])
    assert (game.show.steps, go(game).label, game.show.timer.left) == (steps, "Arm", 4)


def test_two_operators_who_go_back_at_once_do_not_go_on():
    game = evening().play("slide raffle")
    back = go(game)
    game.send("next", Origin("host", token=back.token))
    with pytest.raises(Refusal, match="moved on"):
        game.send("next", Origin("producer", token=back.token))
    assert (back.label, game.view().crew.on_air) == ("Back to: Welcome", "Welcome")


def test_a_player_cannot_play_under_a_slide_but_a_typed_command_takes_it_off():
    game = Game(**TIMED | {"options": {"daily_doubles": [["A1"], 0]}}).play("until pick; pick A1; until wager")
    assert game.view("player:Ana").actions and not game.play("slide raffle").view("player:Ana").actions
    with pytest.raises(Refusal):
        game.send("wager Ana 100", Origin("phone", Viewer("player", 1)))
    assert game.play("wager Ana 100").view().slide is None


def test_without_a_running_order_go_plays_on_under_the_holding_slide():
    game = Game().play("slide holding")
    assert cues(game) == [] and game.play("next").state().phase != "titles"


def test_a_video_pauses_on_hold_and_under_another_slide():
    game = evening().play("next; wait 2; hold; wait 9; resume; wait 1; slide raffle; wait 9; next")
    assert (game.view().playback.at(game.now()), go(game).label) == (3, "Play the video")
    assert go(game.play("media play")).label == "Open Teams"


def test_a_slide_with_nothing_to_show_is_refused():
    with pytest.raises(Refusal, match=r"no slide 'winners'.* raffle"):
        evening().send("slide winners")


def test_displays_are_told_the_next_slide_and_only_the_crew_its_notes():
    game = evening().play("next; next; end-game; next")
    assert (game.view("audience").next_slide.title, game.view("player:Ana").next_slide) == ("The raffle", None)
    assert "hamper" not in str(structs.astuple(game.play("next").view("audience")))


def test_the_rules_follow_the_options():
    plain, full = (
        rules_of(format="fifth-grader"),
        rules_of(format="fifth-grader", options={"extra_lives": 2, "play_on": True}),
    )
    assert "ends your turn" in plain and "for fun" not in plain
    assert "2 extra lives" in full and "for fun" in full and "ends your turn" not in full
    assert "Peek" in plain and "Peek" not in rules_of(format="fifth-grader", players=["Di"])
    assert "above zero" in rules_of(rules="tv") and "within 5 seconds" in rules_of(rules="tv")
    assert "Everyone wagers" in rules_of(options={"everyone_plays_final": True})


def test_no_two_controls_share_a_key_in_the_sample_evening():
    for name, views in evening_tour():
        keys = [action.key for action in views.view(PRODUCER).actions if action.key]
        assert len(keys) == len(set(keys)), name


def test_a_new_show_opens_and_closes_with_slides(tmp_path):
    rundown = Game(new_show(tmp_path, format="jeopardy", title="Quiz")).view().crew.rundown
    assert [each.title for each in rundown] == ["Welcome", "Meet the players", "How to play", "Quiz", "Thank you"]


def rows(game):
    return [row.text for row in game.view("audience").slide.rows]


@pytest.mark.parametrize("steps", range(4))
def test_rules_and_players_are_the_next_games_once_a_game_is_over(steps):
    game = evening().play("next; next; end-game" + "; next" * steps)
    assert rows(game.play("slide players")) == ["Di"]
    rules = rows(game.play("slide rules"))
    assert rules[0].startswith("Climb 11 steps")
    assert rules == rows(evening().play("next; next; end-game; next; next; next; next"))


def test_slides_before_a_game_opens_have_its_daily_doubles_and_the_winners_that_it_takes():
    first = {"title": "Class", "players": ["Ana", "Ben"], "after": ["rules"], **GRADES}
    game = Game(game=[first, {"title": "Final", "players": ["Di"], "advance": [1]}])
    game.play("adjust Ben 100; end-game; next; next")
    assert "\n".join(rows(game)) == rules_of() and "Daily Double" in rules_of()
    assert rows(game.play("slide players")) == ["Di", "Ben"]
    assert rows(game.play("slide off; advance Ana; slide players")) == ["Di", "Ana"]


@pytest.mark.parametrize(("rules", "before"), [("home", None), ("tv", ["rules"])])
def test_an_added_game_gets_a_rules_slide_unless_the_room_has_had_its_rules(rules, before, tmp_path):
    show = new_show(tmp_path / "show", format="jeopardy", rules="home")
    assert prepare_game(show, "jeopardy", rules, sample=False).keys.get("before") == before


def test_the_rundown_does_not_tick_a_round_that_was_skipped():
    def parts(game):
        return [segment.state for segment in game.view().crew.rundown if segment.part]

    game = Game(options={"first_pick": "first-seat"}).play("until pick; end-round; until pick")
    assert parts(game) == ["done", "now", "later"]
    while parts(game)[0] == "done":
        game.play("undo")
    assert parts(game.play("to-final")) == ["done", "skipped", "now"]


def test_a_later_games_first_round_begins_with_that_game():
    later = {"format": "fifth-grader", "questions": str(SCENARIOS / "grades.csv")}
    game = Game(game=[{}, later]).play("until pick; to-final; end-game; next; next; wait 30; next")
    crew = game.view().crew
    assert {segment.started for segment in crew.rundown if segment.state == "now"} == {crew.heading_since}
