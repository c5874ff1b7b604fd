"""An evening: one game after another, who goes through, and the questions in between."""

from collections.abc import Iterator
from random import Random
from typing import Any

from showctl.engine import records
from showctl.engine.common import TieBroken
from showctl.engine.game import Game
from showctl.engine.opening import Identity, arrange, first_state, used_by
from showctl.engine.registry import find_format
from showctl.engine.setup import MAX_PLAYERS, Player, ShowPlan
from showctl.engine.show import Show
from showctl.engine.side_game import PRACTICE, SideGame
from showctl.protocol.commands import Command, Refusal, name_key

MAX_TIEBREAK_QUESTIONS = 20
Decision = tuple[str, list[Any]]
"""A step's name and its events."""


def games_so_far(show: Show) -> tuple[Game, ...]:
    return (*show.play.finished, (show.play.parked or show.play).game)


def roster(show: Show) -> dict[int, Player]:
    """Everyone who has competed, under their latest name."""
    return {player.id: player for game in games_so_far(show) for player in game.players if player.competes}


def totals(show: Show) -> dict[int, int]:
    """A score that was carried into a later game is counted once."""
    total: dict[int, int] = {}
    latest: dict[int, int] = {}
    for plan, game in zip(show.plan.games, games_so_far(show), strict=False):
        for player, score in game.scores.items():
            carried = latest.get(player, 0) if plan.carry_scores else 0
            total[player] = total.get(player, 0) + score - carried
        latest |= game.scores
    return total


def qualifiers(show: Show) -> list[Player]:
    """The winners whom the next game is waiting for."""
    assert show.next_plan
    games, everyone = games_so_far(show), roster(show)
    winners = (player for number in show.next_plan.advance for player in games[number - 1].winners)
    return [everyone[player] for player in dict.fromkeys(winners)]


def needs_lineup(show: Show) -> bool:
    return bool(show.play.interval and show.next_plan and show.next_plan.advance and show.play.lineup is None)


def opening(
    plan: ShowPlan,
    number: int,
    players: tuple[Player, ...],
    used: frozenset[Identity] = frozenset(),
    carried: dict[int, int] | None = None,
) -> Iterator[Any]:
    game_plan = plan.games[number - 1]
    questions = arrange(game_plan, used)
    game = first_state(game_plan, plan.theme, players, questions)
    scores = {player: (carried or {}).get(player, score) for player, score in game.scores.items()}
    yield records.GameOpened(number, players, questions, scores)
    yield from find_format(game_plan.format).open(game.but(scores=scores), Random(game_plan.seed))


def decide(show: Show, command: Command) -> Decision | None:
    """None if the command is the game's own business."""
    game = show.game
    if isinstance(game, SideGame):
        return _leave_side_game(game, command)
    match command.verb:
        case "next" if may_show_standings(show) or (show.play.interval and show.next_plan):
            command.arguments()
            return _next_game(show) if show.play.interval else ("Standings shown", [records.IntervalBegan()])
        case "advance":
            return _advance(show, command)
        case "practice":
            command.arguments()
            if not may_practise(show):
                raise Refusal("A practice needs a game with buzzers, and must wait until a question is finished.")
            return "Practice clue", [records.SideGameOpened("Practice", game.competitors, {"practice": PRACTICE})]
        case "tiebreak":
            command.arguments()
            if not may_break_tie(show):
                raise Refusal("A tiebreak needs a game that has just ended with several winners.")
            questions = {slot: game.questions[slot] for slot in _tiebreakers(show)}
            return "Tiebreak ordered", [records.SideGameOpened("Tiebreak", game.winners, questions)]
    return None


def may_show_standings(show: Show) -> bool:
    """After each game of an evening, the last one too."""
    return show.game.over and len(show.plan.games) > 1 and not show.play.interval


def may_practise(show: Show) -> bool:
    game = show.game
    return show.buzzers is not None and not game.over and show.rules.between_questions(game)


def may_break_tie(show: Show) -> bool:
    return show.game.over and len(show.game.winners) > 1 and not show.play.interval


def _tiebreakers(show: Show) -> list[str]:
    written = (slot for slot in show.game.questions if slot.startswith("tiebreak") and slot not in show.game.played)
    return [*written, *show.rules.spares(show.game)][:MAX_TIEBREAK_QUESTIONS]


def _leave_side_game(game: SideGame, command: Command) -> Decision | None:
    if command.verb in ("adjust", "end-game", "rename", "add-player", "swap"):
        raise Refusal(f"Finish the {game.purpose.lower()} first.")
    if command.verb != "next" or game.phase != "closed":
        return None
    if game.purpose == "Practice":
        return "Practice ended", [records.SideGameClosed()]
    if game.tiebreak_winner is None:
        return None
    return "Tiebreak won", [records.SideGameClosed(), TieBroken(game.tiebreak_winner)]


def _advance(show: Show, command: Command) -> Decision:
    plan = show.next_plan
    if not (show.play.interval and plan and plan.advance):
        raise Refusal("No game is waiting for its players now.")
    by_name = {name_key(player.name): player for player in roster(show).values()}
    if strangers := [word for word in command.words if name_key(word) not in by_name]:
        raise Refusal(f"Nobody called '{strangers[0]}' has played in this show.")
    chosen = [by_name[name_key(word)] for word in command.words] or qualifiers(show)
    fixed = [player for player in plan.players if player.competes]
    lineup = tuple({player.id: player for player in (*fixed, *chosen)}.values())
    if not 1 <= len(lineup) <= MAX_PLAYERS:
        raise Refusal(f"Name 1 to {MAX_PLAYERS} players: advance PLAYER...")
    return f"{', '.join(player.name for player in lineup)} through", [records.LineupConfirmed(lineup)]


def _next_game(show: Show) -> Decision:
    plan, play = show.next_plan, show.play
    assert plan
    if needs_lineup(show):
        raise Refusal("Confirm who goes through first, with 'advance'.")
    everyone = roster(show)
    lineup = play.lineup or [everyone.get(player.id, player) for player in plan.players if player.competes]
    players = (*lineup, *(player for player in plan.players if not player.competes))
    latest = {player: score for game in games_so_far(show) for player, score in game.scores.items()}
    used = play.used | used_by(show.game_plan, play.game)
    events = opening(show.plan, play.number + 1, players, used, latest if plan.carry_scores else None)
    return f"Opened {plan.title}", list(events)
