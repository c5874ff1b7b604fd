"""Jeopardy! with the whole crowd as its contestants. The host picks, and the crowd keeps the scores."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from showctl.formats import (
    Banner,
    Button,
    Cue,
    Event,
    Events,
    GameEnded,
    Paper,
    Stage,
    Viewer,
    command,
)
from showctl.formats.jeopardy import clues, final, paper, prompts, rounds, views, voiding
from showctl.formats.jeopardy.options import Options
from showctl.formats.jeopardy.state import Phase, State

WAITING_FOR: dict[Phase, str] = {"board": "A clue must be picked.", "over": "The game is over."}
LABELS: dict[Phase, str] = {
    "titles": "Start the game",
    "round": "First category",
    "reading": "Close answers and reveal",
    "time-up": "Show the response",
    "final": "Show the category",
    "final-wagers": "Close wagers and show the clue",
    "final-reading": "Start the clock",
    "final-think": "Close answers",
}
PROMPTS: dict[Phase, str] = {
    "titles": "Welcome everyone, and ask them to join on their phones.",
    "board": "Pick a clue.",
    "reading": "Read the clue.",
    "time-up": "Time is up. Show the response when you are ready.",
    "standings": "Read out the standings.",
    "final": "Announce the Final.",
    "final-wagers": "Read the category.",
    "final-reading": "Read the clue, then start the clock.",
}


class StandingsShown(Event[State], frozen=True, tag="standings-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="standings", clue=None, just_voided="")

    def describe(self, game: State) -> str:
        return "Showed the standings"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("standings")


def plain(options: Options) -> Options:
    """Without what needs a seat."""
    return structs.replace(options, daily_doubles=(0,) * len(options.values), tiebreak="shared")


def _is_last_round(game: State) -> bool:
    return rounds.next_round(game) is None and not game.final_slot


def _after_board(game: State) -> Events:
    yield GameEnded(()) if _is_last_round(game) else StandingsShown()


def _next_part(game: State) -> Events:
    if number := rounds.next_round(game):
        yield rounds.RoundOpened(number)
    else:
        yield final.FinalOpened() if game.final_slot else GameEnded(())


def _next_label(game: State) -> str:
    match game.phase:
        case "categories":
            return "Next category" if game.revealed < len(game.board.columns) else "Begin the round"
        case "closed" if game.unplayed(game.board):
            return "Back to the board"
        case "closed" if not _is_last_round(game):
            return "Show the standings"
        case "standings":
            return "Next round" if rounds.next_round(game) else "Go to the Final"
        case "final-reveal" if final.next_beat(game):
            return "Show the correct response"
    return LABELS.get(game.phase, "Announce the result")


@command(
    "next",
    "Presents whatever comes next",
    why_not=lambda game: WAITING_FOR.get(game.phase, ""),
    buttons=lambda game, viewer: [Button(_next_label(game), "Space", primary=True)],
)
def present(game: State) -> Events:
    match game.phase:
        case "titles":
            return [rounds.GameStarted(), *_next_part(game)]
        case "round" | "categories" if game.revealed < len(game.board.columns):
            return [rounds.CategoryShown(game.revealed + 1)]
        case "categories" | "closed":
            return [rounds.BoardShown()] if game.unplayed(game.board) else _after_board(game)
        case "reading" | "time-up":
            return [clues.ClueClosed()]
        case "standings":
            return _next_part(game)
        case "final":
            return [final.WagersCalled()]
        case "final-wagers":
            return [final.clue_shown(game)]
    return final.present(game)


def _end_round(game: State) -> Events:
    return [rounds.BoardsCutShort(to_final=False), *_after_board(game)]


def _to_final(game: State) -> Events:
    return [rounds.BoardsCutShort(to_final=True), final.FinalOpened()]


COMMANDS = (
    present,
    clues.pick,
    replace(rounds.end_round, run=_end_round),
    replace(rounds.to_final, run=_to_final),
    voiding.void,
)


def time_up(game: State) -> Events:
    """The crowd's clock has closed a clue."""
    if game.options.host_reveals_response:
        return [clues.BuzzTimeRanOut()]
    return [clues.TimeRanOut(), clues.ClueClosed()]


def view(game: State, viewer: Viewer) -> Stage:
    stage = views.panels(game, viewer, _crew_prompt(game) if viewer.crew else _caption(game))
    if game.phase == "standings":
        after = game.say("After {round}", round=game.round_title(game.round))
        stage = structs.replace(stage, banner=Banner("standings", game.say("Standings"), after), board=None)
    return stage


def _crew_prompt(game: State) -> str:
    match game.phase:
        case "board" if game.just_voided:
            return f"{prompts.void_notice(game)}. {PROMPTS['board']}"
        case "closed":
            is_void = game.open_clue.slot in game.voided
            opening = "Say that this clue does not count." if is_void else "Give the correct response."
            return opening if game.unplayed(game.board) else f"{opening} That ends the round."
        case "final-think":
            has_been_read = game.options.host_starts_clock and game.options.final_seconds
            return "The clock is running." if has_been_read else "Read the clue."
        case "final-reveal":
            return "Next: the correct response." if final.next_beat(game) else "That is the game. Announce the result."
    return PROMPTS.get(game.phase) or prompts.crew_prompt(game)


def _caption(game: State) -> str:
    if game.phase == "board" and game.just_voided:
        return prompts.void_notice(game)
    return prompts.player_prompt(game, None)


def rules_in_brief(game: State) -> Iterator[str]:
    yield game.say("The host picks a clue, and everyone answers on their phone")
    yield game.say("A right answer wins the clue’s value, and a wrong one costs nothing")
    if game.final_slot:
        yield game.say("Everyone wagers and answers in {final}", final=game.say(game.options.final_title))


def on_paper(game: State) -> Paper:
    reminders = ["You pick every clue, and everybody answers. Right wins its value, and wrong costs nothing."]
    if game.final_slot:
        limit = game.money(game.top_value)
        reminders.append(f"In the Final, anybody may wager up to their score or, if it is more, {limit}.")
    reminders.append("The highest score wins, and equal leaders share the win.")
    return Paper(paper.paper(game).lines, tuple(reminders))
