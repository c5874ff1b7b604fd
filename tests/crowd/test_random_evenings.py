"""Random evenings with a crowd: joins, answers, rulings and seats among undo, redo and corrections."""

import os
import shlex
from contextlib import suppress
from random import Random

import pytest

from showctl.engine.crowd.joining import taken_names
from showctl.engine.crowd.questions import counted
from showctl.engine.crowd.seating import seats_held
from showctl.engine.simulation import fill, next_moves
from showctl.log.reader import LogReader
from showctl.log.report.writing import write_report
from showctl.protocol.commands import Refusal, name_key
from tests.crowd.room import Room
from tests.engine.test_random_evenings import DETOURS, NAMES, check_running_order, views_of
from tests.log.report.support import log_of, results_of_log

EVENINGS = int(os.environ.get("SHOWCTL_RANDOM_EVENINGS", "2"))
MOVES = 150
TEAMS = ("Owls", "Foxes", "Bats")


def random_evening(chance):
    options = {"categories": 2, "values": [[200, 400]], "daily_doubles": [1]}
    options |= {name: chance.random() < 0.5 for name in ("host_starts_clock", "host_reveals_response")}
    crowd = {"team_score": chance.choice(("average", "total", "best", "shared")), "speed_bonus": chance.random() < 0.5}
    first = {"players": chance.choice(([], [], ["Ana", "Ben"]))}
    second = chance.choice(({"advance": [1]}, {"advance_best": 2}, {"advance": [1], "advance_best": 1}))
    return Room(
        (),
        crowd | {"teams": TEAMS if chance.random() < 0.6 else ()},
        players=[],
        rules=chance.choice(("home", "tv")),
        options=options,
        before=chance.choice(([], ["players", "rules"])),
        game=[first, second | {"carry_scores": chance.random() < 0.3}, {}],
    )


def crowd_acts(room, chance):
    if len(room.crowd.guests) < 3 or chance.random() < 0.1:
        room.join(chance.choice(NAMES), chance.choice(TEAMS))
    for guest in room.crowd.guests if (asked := room.crowd.open) else ():
        wager, answer = str(chance.randint(0, 600)), chance.choice((asked.question.response, "a guess"))
        room.answer(guest.name, wager if asked.is_wager else answer)


def crew_commands(room, chance):
    luck, view, guest = chance.random(), room.view(), chance.choice(room.crowd.guests).name
    if luck < 0.12:
        return [[chance.choice(("undo", "undo", "redo"))]] * chance.choice((1, 1, 2, 5))
    if luck < 0.25:
        ruling = ["rule-answer", str(chance.randint(1, 6)), chance.choice(("right", "wrong")), "a guess"]
        people = (["add-player", chance.choice(NAMES)], ["rename", "1", chance.choice(NAMES)], ["hide-guest", guest])
        return [chance.choice((ruling, ruling, ["swap", "A1"], ["edit", "1 A1", "response", "a guess"], *people))]
    detours = [action for action in view.actions if action.words[0] in (*DETOURS, "end-round")]
    moves = [fill(chance.choice(detours), view.stage, chance)] if luck < 0.35 else next_moves(room.show, chance)
    return [shlex.split(move) for move in moves]


def check(room, closed):
    show, crowd, (state, producer, *_) = room.show, room.crowd, views_of(room.show)
    check_running_order(show)
    assert not (crowd.open and crowd.open.id in closed)
    closed |= {asked.id for asked in crowd.asked if not asked.is_open}
    assert all(not asked.is_open for asked in counted(show))
    own = {person for person, name in show.evening.roster.names.items() if name_key(name) in crowd.by_name}
    assert own <= crowd.seats.keys()
    assert taken_names(show).keys() >= set(map(name_key, state.scores)) or any(guest.hidden for guest in crowd.guests)
    holders = [seat.guest for seat in seats_held(show)]
    assert len(set(holders)) == len(holders)
    if show.game.by_crowd:
        assert list(state.scores.items())[:10] == [(each.name, each.score) for each in producer.crowd.contestants]
        best = max(state.scores.values(), default=0)
        assert state.winners == tuple(name for name, score in state.scores.items() if state.over and score == best > 0)


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_the_leaderboard_is_the_result_and_replay_agrees(seed, tmp_path):
    chance, closed = Random(seed), set()
    room = random_evening(chance)
    for _ in range(MOVES):
        crowd_acts(room, chance)
        for words in crew_commands(room, chance):
            with suppress(Refusal):
                room.send(words)
            check(room, closed)
        room.wait(chance.choice((0, 1, 20)))
    room.simulate(chance)
    assert room.show.ended
    assert any(asked.given for asked in room.crowd.asked)
    log = log_of(room, tmp_path)
    assert views_of(LogReader(log).show()) == views_of(room.show)
    write_report(log, tmp_path / "report.html")
    assert {row.person.name for row in results_of_log(log).games[2].winners} == set(room.state().winners)
