"""The crew's questions about earlier clues, to a real controller."""

from showctl.protocol.disputes import AskClues, CluesPlayed
from tests.support import eventually

OPTIONS = {"daily_doubles": [["B1"], 0], "buzz_seconds": 0, "response_seconds": 0}


def ask(listener):
    answered = len(listener.of(CluesPlayed))
    listener.link.post(AskClues())
    return eventually(lambda: listener.of(CluesPlayed)[answered:])[-1]


def test_crew_get_each_clue_with_its_races_rulings_and_wagers(live):
    show = live(rules="tv", options=OPTIONS).play("until pick; pick A1; arm; buzz Ana Ben@12; wrong; buzz Ben; right")
    crew = show.listen("scorekeeper")
    (clue,) = ask(crew).clues
    assert (clue.slot, clue.title) == ("1 A1", "Category 1A, $200")
    assert [[press.text for press in race.presses] for race in clue.races] == [
        ["Ana first", "Ben +12 ms"],
        ["Ben first"],
    ]
    assert [response.text for response in clue.responses] == ["Ana wrong, −$200", "Ben right, +$200"]

    show.play("next; pick B1; wager Ben 150; right; next; overturn 1 A1 Ana")
    answer = ask(crew)
    first, second = answer.clues
    assert answer.seq == show.state().seq
    assert first.responses[0].overturned and second.responses[0].wager == 150


def test_clues_from_before_a_crash_are_still_there(live):
    show = live(rules="tv", options=OPTIONS).play("until pick; pick A1; arm; buzz Ana; right")
    show.kill()
    (clue,) = ask(show.start().listen()).clues
    assert clue.races[0].presses[0].text == "Ana first"


def test_replay_gives_the_clues_that_had_been_played_by_then(live):
    show = live(rules="tv", options=OPTIONS).play("until pick; pick A1; pass; next")
    early = show.state().seq
    last = show.play("pick A2").state().seq
    show.stop()
    crew = show.start(replay_speed=1).play(f"replay pause; replay seek {last}").listen()
    assert [clue.slot for clue in ask(crew).clues] == ["1 A1", "1 A2"]
    show.play(f"replay seek {early}")
    assert [clue.slot for clue in ask(crew).clues] == ["1 A1"]


def test_only_the_crew_are_answered(live):
    show = live(rules="tv", options=OPTIONS).play("until pick; pick A1")
    others, crew = [show.listen(role) for role in ("audience", "player:Ana")], show.listen("host")
    for listener in others:
        listener.link.post(AskClues())
        listener.link.submit(["next"]).exception()
    assert ask(crew).clues
    for listener in others:
        listener.link.submit(["next"]).exception()
        assert not listener.of(CluesPlayed)
