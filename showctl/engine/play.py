"""Applies steps and facts to the game that is being played."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

from showctl.engine import records
from showctl.engine.common import GameEnded
from showctl.engine.edits import with_edits
from showctl.engine.evening import Evening
from showctl.engine.game import Event
from showctl.engine.opening import first_state, used_by
from showctl.engine.registry import rules_of
from showctl.engine.seats import SEAT_EVENTS
from showctl.engine.show import Play
from showctl.engine.side_game import SIDE_GAME, side_game


def played(evening: Evening, play: Play, events: Iterable[Any], seq: int = 0) -> Play:
    """After the events of a step. `seq` is its record, so that a lasting event among them is not applied twice."""
    for event in events:
        if isinstance(event, Event):
            play = play.but(game=play.rules.apply(play.game, event), last_fact=seq if event.lasting else play.last_fact)
            if play.interval and (isinstance(event, GameEnded) or not play.game.over):
                # The result has changed, so who goes through must be confirmed again.
                place = play.place if play.game.over else evening.place_of_game(play.number)
                play = play.but(interval=play.game.over, lineup=None, place=place)
        elif isinstance(event, records.GameOpened):
            play = open_game(evening, play, event)
        elif isinstance(event, records.IntervalBegan):
            play = play.but(interval=True, place=max(play.place, evening.place_of_game(play.number) + 1))
        elif isinstance(event, records.Reached):
            play = play.but(place=event.place, reached_at=event.time)
        elif isinstance(event, records.Skipped):
            play = play.but(skipped=play.skipped | {event.place})
        elif isinstance(event, records.LineupConfirmed):
            play = play.but(lineup=event.players, roster=None)
        elif isinstance(event, records.SideGameOpened):
            game = side_game(play.game, play.rules.buzzers(play.game), event)
            play = play.but(rules=SIDE_GAME, game=game, parked=play)
        elif isinstance(event, records.SideGameClosed) and play.parked:
            real, asked = play.parked.game, play.game.played & play.parked.game.questions.keys()
            play = play.parked.but(game=real.but(played=real.played | asked))
    return play


def open_game(evening: Evening, last: Play | None, opened: records.GameOpened) -> Play:
    plan = evening.plan
    game_plan = plan.games[opened.number - 1]
    questions = with_edits(opened.questions, (*last.finished, last.game) if last else ())
    game = first_state(game_plan, plan.theme, opened.players, questions, opened.scores)
    if last is None:
        look = evening.order[0].cue if plan.cues_running_order else None
        return Play(opened.number, rules_of(game_plan), game, look, roster=evening.roster)
    if last.number == opened.number:
        # A game that has not begun is laid out again when its sheet is reloaded.
        was = last.game
        return last.but(game=game.but(players=was.players, scores=was.scores, departed=was.departed))
    used = last.used | used_by(plan.games[last.number - 1], last.game)
    play = Play(opened.number, rules_of(game_plan), game, last.look, (*last.finished, last.game), used)
    # Logs from before slides have no `Reached`.
    has_arrived = evening.order[last.place].game == opened.number
    place = last.place if has_arrived else evening.place_of_game(opened.number)
    return play.but(place=place, reached_at=last.reached_at, skipped=last.skipped)


def with_facts(evening: Evening, play: Play) -> Play:
    """Brings any state, however old, into line with the evening. One that already is comes back as it is."""
    if play.parked:
        real = with_facts(evening, play.parked)
        if real is play.parked:
            return play
        game = play.game.but(players=real.game.players, scores=real.game.scores, departed=real.game.departed)
        return play.but(game=game, parked=real, finished=real.finished)
    facts, had_departed = evening.facts.get(play.number, ()), bool(play.game.departed)
    for fact in facts[bisect_right(facts, play.last_fact, key=lambda fact: fact.seq) :]:
        if isinstance(fact.events[0], SEAT_EVENTS):
            play = play.but(roster=None)
        play = played(evening, play, fact.events).but(last_fact=fact.seq)
    if play.roster is not evening.roster:
        roster = evening.roster
        play = play.but(
            game=roster.with_names(play.game),
            finished=tuple(map(roster.with_names, play.finished)),
            lineup=play.lineup and tuple(map(roster.named, play.lineup)),
            roster=roster,
        )
    return _without_the_departed(play) if had_departed or play.game.departed else play


def _without_the_departed(play: Play) -> Play:
    game = play.rules.after_leaving(play.game)
    if not game.departed.keys().isdisjoint(game.winners):
        game = game.but(winners=play.rules.winners(game))
    return play if game is play.game else play.but(game=game)
