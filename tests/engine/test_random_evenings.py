"""Random evenings of both formats, with slides, undo, redo, side games and every set-up command."""

import json
import os
import re
import shlex
from collections import Counter
from random import Random

import pytest
from msgspec import structs

from showctl.engine import rundown
from showctl.engine.director import Origin
from showctl.engine.reloading import reload
from showctl.engine.simulation import fill, next_moves
from showctl.engine.views import Views
from showctl.log.reader import LogReader
from showctl.log.report.writing import write_report
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.roles import AUDIENCE, PRODUCER, Viewer
from tests.log.report.support import check_against_audit, log_of, results_of_log
from tests.support import SCENARIOS, Game

EVENINGS = int(os.environ.get("SHOWCTL_RANDOM_EVENINGS", "12"))
MOVES = 160
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Otis", "Wren", "ANA", "Gus")
SET_UP = ("rename", "add-player", "remove-player", "replace-player", "swap", "edit", "reload")
PACE = ("host_starts_clock", "host_reveals_response", "everyone_plays_final")
DETOURS = (
    "practice",
    "tiebreak",
    "end-game",
    "end-game",
    "to-final",
    "end-turn",
    "adjust",
    "overturn",
    "void",
    "pawn",
    "advance",
    "skip-slide",
    "slide",
    "hold",
    "media",
)
SLIDES = {"film": {"media": "film.mp4"}, "raffle": {"text": "Tickets", "minutes": 2}}
SLIDE_NAMES = (*SLIDES, "welcome", "rules", "players")


def random_evening(chance, has_slides):
    games = []
    for number in range(1, 4):
        game = {"players": chance.sample(NAMES[:6], chance.randint(1, 3)), "rules": chance.choice(("home", "tv"))}
        if chance.random() < 0.5:
            game |= {"format": "fifth-grader", "questions": str(SCENARIOS / "grades.csv")}
        else:
            small = {"categories": 1, "values": [[200, 400]], "daily_doubles": [1], "final_card": False}
            game["options"] = small | {"dice": chance.choice(("auto", "table"))}
            game["options"] |= {option: chance.random() < 0.5 for option in PACE}
        if number > 1:
            game |= {"advance": [number - 1] if chance.random() < 0.5 else [], "carry_scores": chance.random() < 0.3}
        if has_slides:
            game |= {side: chance.sample(SLIDE_NAMES, chance.randint(0, 2)) for side in ("before", "after")}
            game |= {"break_minutes": chance.choice((0, 5))} if number > 1 else {}
        games.append(game)
    return Game(game=games, **{"slides": SLIDES, "ending": "both"} if has_slides else {})


class Expected:
    """Who should be in each game, worked out from the commands that were accepted."""

    def __init__(self, show):
        self.people = {1: {player.person for player in show.game.players}}
        self.spoiled = {}
        self.edits = {}

    def after(self, before, show, words):
        number, roster = show.play.number, show.evening.roster
        seated = self.people.setdefault(number, set())
        if words[0] == "next" and number != before.play.number:
            self.people[number] = {player.person for player in show.game.players}
        if words[0] in ("remove-player", "replace-player"):
            seated.remove(before.game.player(before.game.find(words[1])).person)
        if words[0] in ("add-player", "replace-player"):
            seated.add(roster.find(words[-1]))
        if words[0] == "swap":
            self.spoiled.setdefault(number, set()).add(show.game.spoiled[-1].identity)
        if words[0] == "edit":
            self.edits.setdefault(number, {})[before.game.questions[words[1]].identity] = words[-1]

    def check(self, show):
        game, names = show.game, show.evening.roster.names
        assert sorted(player.person for player in game.players) == sorted(self.people[show.play.number])
        assert len({player.seat for player in game.players}) == len(game.players)
        assert set(game.scores) == set(game.competitors) != set()
        assert len(set(map(name_key, names.values()))) == len(names)
        assert all(each.name == names[each.person] for past in rundown.games_so_far(show) for each in past.players)
        unspoiled = {question.identity for question in show.real_play.game.questions.values()}
        assert unspoiled.isdisjoint(self.spoiled.get(show.play.number, ()))
        check_running_order(show)
        edits = self.edits.get(show.play.number, {})
        assert all(edits.get(each.identity, each.clue) == each.clue for each in show.real_play.game.questions.values())


def check_running_order(show):
    assert show.item.game == show.play.number
    if show.item.kind != "game":
        is_before = show.play.place < show.evening.place_of_game(show.play.number)
        assert show.real_play.game.phase == "titles" if is_before else show.real_play.game.over
    if show.game_waits:
        view = Views(show).view(PRODUCER)
        assert view.slide and not view.armed and not (view.timer and view.timer.since is not None)
        assert {"arm", "pick", "right", "wrong"}.isdisjoint(action.words[0] for action in view.actions)
        primaries = sum(action.primary for action in view.actions)
        assert primaries == 1 or (not primaries and (show.all_shown or rundown.needs_lineup(show)))


def views_of(show):
    views, people = Views(show), (Viewer("player", person) for person in show.evening.roster.names)
    return [views.summary(), *map(views.view, (PRODUCER, Viewer("host"), AUDIENCE, *people))]


def set_up(game, chance):
    """A set-up command, which may well be refused."""
    verb, show = chance.choice(SET_UP), game.show
    present = chance.choice(show.game.players).name
    match verb:
        case "add-player":
            return [verb, chance.choice(NAMES)]
        case "remove-player":
            return [verb, present]
        case "swap":
            return [verb, chance.choice([*show.rules.swappable(show.game).values(), "A1"])]
        case "edit":
            return [verb, chance.choice([*show.game.questions, "A0"][:12]), "clue", f"Edit {show.seq}"]
        case "rename":
            return [
                verb,
                chance.choice(list(show.evening.roster.names.values())),
                chance.choice((*NAMES, f"N{show.seq}")),
            ]
    return [verb, present, chance.choice(NAMES)]


def give(game, words, expected, given):
    before = game.show
    try:
        if words[0] != "reload":
            game.send(words)
        elif not before.play.parked:
            sheets = [
                tuple(structs.replace(each, notes=f"{before.seq}") for each in plan.questions)
                for plan in before.plan.games
            ]
            game.director.note(Origin("producer"), *reload(before, sheets).events)
    except Refusal:
        assert game.show is before
        return False
    given[words[0]] += 1
    expected.after(before, game.show, words)
    expected.check(game.show)
    return True


def wander(game, chance, expected, given):
    for _ in range(MOVES):
        luck, view = chance.random(), views_of(game.show)[1]
        if luck < 0.17:
            give(game, set_up(game, chance), expected, given)
        elif luck < 0.29:
            verb = "undo" if luck < 0.23 else "redo"
            for _ in range(chance.choice((1, 1, 2, 4, 12))):
                give(game, [verb], expected, given)
                views_of(game.show)
        elif luck < 0.42:
            if detours := [action for action in view.actions if action.words[0] in DETOURS]:
                assert give(game, shlex.split(fill(chance.choice(detours), view.stage, chance)), expected, given)
        else:
            play_on(game, chance, expected, given)


def play_on(game, chance, expected, given):
    for move in next_moves(game.show, chance):
        assert give(game, shlex.split(move), expected, given), move


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_nobody_vanishes_or_is_doubled_and_replay_and_reports_agree(seed, tmp_path):
    chance, given = Random(seed), Counter()
    game = random_evening(chance, has_slides=seed % 3 > 0)
    expected = Expected(game.show)
    wander(game, chance, expected, given)
    for _ in range(2000):
        hurry = "end-game" in game.state().offered and chance.random() < 0.2
        give(game, ["end-game"], expected, given) if hurry else play_on(game, chance, expected, given)
        if game.show.ended and not game.show.slide:
            break
    assert game.show.ended and given["undo"] and sum(given[verb] for verb in SET_UP)

    log = log_of(game, tmp_path)
    assert views_of(LogReader(log).show()) == views_of(game.show)
    for ending in ("html", "csv", "xlsx", "jsonl"):
        write_report(log, tmp_path / f"report.{ending}")
    rows = [json.loads(line) for line in (tmp_path / "report.jsonl").read_text().splitlines()]
    games, names = rundown.games_so_far(game.show), game.show.evening.roster.names
    assert sorted((row["game"], row["player"], row["score"]) for row in rows if row["kind"] == "standing") == sorted(
        (number, each.name(player), score)
        for number, each in enumerate(games, 1)
        for player, score in each.scores.items()
    )
    totals = [(row["player"], row["score"]) for row in rows if row["kind"] == "overall"]
    if not game.show.play.interval:
        game.play("next")
    assert sorted(totals) == sorted((row.name, row.score) for row in game.view().stage.scores)
    assert {row["player"] for row in rows if "player" in row} <= set(names.values())

    results = results_of_log(log)
    check_against_audit(results, lambda kind, *keys: [tuple(map(row.get, keys)) for row in rows if row["kind"] == kind])
    former = set(game.show.evening.roster.first_names.values()) - set(names.values())
    former |= {gone.player.name for gone in games[-1].departed.values() if not games[-1].played_by(gone.player.person)}
    assert not [name for name in former if re.search(rf"\b{re.escape(name)}\b", repr(results))]
