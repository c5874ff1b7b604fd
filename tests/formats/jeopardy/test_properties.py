"""Random play with undo keeps the books and the secrets."""

import pytest
from msgspec import structs

from tests.formats.jeopardy.shows import TO_FINAL, column, home, sheet, tv
from tests.formats.random_play import assert_blind, outsiders, wander, with_other_questions, with_other_writings

SMALL = {"categories": 2, "values": [[100, 200], [200, 400]], "daily_doubles": [1, 2]}
PACED = {"host_starts_clock": True, "host_reveals_response": True, "everyone_plays_final": True}
TIMED = {"buzz_seconds": 5, "response_seconds": 5, "final_seconds": 30}
TIME_UP = "until pick; pick A1; arm; wait 6"
GAMES = {
    "paced home": lambda: home(starting_score=100, **PACED, **TIMED).play(TIME_UP),
    "paced tv": lambda: tv(**SMALL | {"daily_doubles": [["B1"], 2]}, **PACED).play(TIME_UP),
    "paced final": lambda: tv(**PACED).play(TO_FINAL),
    "home": lambda: home(first_pick="die", **SMALL),
    "table dice": lambda: home(first_pick="die", dice="table", tie_window_ms=100, starting_score=100, **SMALL),
    "tv": lambda: tv(starting_score=300, **SMALL),
    "alone": lambda: home(["Ana"], sheet(*column("Owls", 3), *column("Bees", 2)), daily_doubles=[2]),
    "final": lambda: home().play(TO_FINAL),
    "tv final": lambda: tv(starting_score=1).play(TO_FINAL),
    "tiebreak": lambda: tv(questions=sheet(*column("Owls", 1)), starting_score=5).play("until pick; end-round"),
}


def with_other_final(game, viewer):
    final = game.final
    if final is None:
        return game
    secret = {player for player in game.competitors if player != viewer.player}
    hidden = {part: {each for each in secret if (part, each) not in final.shown} for part in ("wager", "ruling")}
    wagers = {player: amount + (player in hidden["wager"]) for player, amount in final.wagers.items()}
    verdicts = {player: right != (player in hidden["ruling"]) for player, right in final.verdicts.items()}
    return game.but(final=structs.replace(final, wagers=wagers, verdicts=verdicts))


def keeps_secrets(show):
    game = show.game
    shown = game.final.shown if game.final else ()
    asked, answered = set(game.played), set(game.played)
    if game.clue and game.phase != "closed":
        answered.discard(game.clue.slot)
        asked -= {game.clue.slot} if game.phase == "daily-double" else set()
    if not any(part == "correct" for part, _ in shown):
        answered.discard(game.final_slot)
    unplayed = game.questions.keys() - game.played
    altered = with_other_questions(game, asked, answered).but(daily_doubles=game.daily_doubles ^ unplayed)
    public = [each for part, each in shown if part == "response" and not game.writing(game.final_slot, each).withheld]
    for viewer in outsiders(show):
        known = {(game.final_slot, player) for player in (viewer.player, *public)}
        assert_blind(show, viewer, with_other_final(with_other_writings(altered, known), viewer))


def inspect(show):
    game = show.game
    if show.play.parked:
        return
    assert game.options.negative_scores or min(game.scores.values()) >= 0
    assert all(len({each.player for each in rulings}) == len(rulings) for rulings in game.rulings.values())
    assert not game.over or set(game.winners) <= set(game.leaders)
    assert not any(ruling.paid for slot in game.voided for ruling in game.rulings.get(slot, ()))
    assert game.played.issuperset(game.voided) and len(set(game.voided)) == len(game.voided)
    assert not game.options.everyone_plays_final or game.final or game.finalists == game.competitors
    assert not (show.timer and (game.phase in ("time-up", "final-reading") or (game.clue and game.clue.clock_waits)))
    keeps_secrets(show)


@pytest.mark.parametrize("name", GAMES)
def test_random_play_with_undo(name):
    phases = set().union(*(wander(GAMES[name](), seed, 130, inspect) for seed in range(2 if "paced" in name else 4)))
    assert name != "paced final" or "final-reading" in phases
    assert phases >= ({"final-think", "final-reveal"} if "final" in name else {"armed", "responding", "closed"})
