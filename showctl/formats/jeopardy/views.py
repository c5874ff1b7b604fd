"""What each viewer sees. Nothing unrevealed is read here except for the crew."""

import re

from msgspec import structs

from showctl.formats import (
    Answer,
    Banner,
    Card,
    Ruling,
    Score,
    Stage,
    Verdict,
    Viewer,
    question_card,
    result_banner,
    score_rows,
    written_answer,
)
from showctl.formats.jeopardy import dice, final
from showctl.formats.jeopardy.board import board_panel
from showctl.formats.jeopardy.layout import cell_of
from showctl.formats.jeopardy.prompts import crew_prompt, player_prompt
from showctl.formats.jeopardy.state import FINAL_CLUE_SHOWING, State


def view(game: State, viewer: Viewer) -> Stage:
    return panels(game, viewer, crew_prompt(game) if viewer.crew else player_prompt(game, viewer.player))


def panels(game: State, viewer: Viewer, prompt: str) -> Stage:
    on_board = game.round and not (game.final or game.tied or game.over) and game.phase != "round"
    return Stage(
        heading=_heading(game),
        prompt=prompt,
        banner=_banner(game),
        board=board_panel(game, viewer) if on_board else None,
        card=None if game.over else _card(game, viewer),
        scores=_scores(game, viewer),
        answers=_answers(game, viewer),
        dice=None if game.over else dice.panel(game),
    )


def _heading(game: State) -> str:
    if game.over or game.phase == "titles":
        return game.title
    if game.tied:
        return game.say("Tiebreak")
    return game.say(game.options.final_title) if game.final else game.round_title(game.round)


def _banner(game: State) -> Banner | None:
    match game.phase:
        case "titles":
            return Banner("titles", game.title)
        case "round":
            return Banner("round", game.round_title(game.round), game.say("Round {number}", number=game.round))
        case "categories":
            count = game.say("Category {number} of {count}", number=game.revealed, count=len(game.board.columns))
            return Banner("category", game.category(game.board.columns[game.revealed - 1]), count)
        case "daily-double":
            return Banner("special", game.say("Daily Double"), game.question(game.open_clue.slot).category or "")
        case "final":
            return Banner("round", game.say(game.options.final_title))
        case "final-wagers":
            return Banner("category", game.final_category, game.say(game.options.final_title))
        case "tiebreak":
            return Banner("round", game.say("Tiebreak"), game.names(game.tied))
        case "over":
            return result_banner(game)
    return None


def _card(game: State, viewer: Viewer) -> Card | None:
    if game.phase in FINAL_CLUE_SHOWING:
        slot = game.final_slot
        revealed = final.is_shown(game, "correct")
        return question_card(slot, game.question(slot), viewer, game.final_category, revealed=revealed)
    clue = game.clue
    if clue is None or (game.phase == "daily-double" and not viewer.crew):
        return None
    question, closed = game.question(clue.slot), game.phase == "closed"
    stake = "" if game.tied or game.phase == "daily-double" else game.money(clue.value)
    return question_card(
        clue.slot,
        question,
        viewer,
        question.category or game.say("Tiebreak"),
        revealed=closed,
        stake=game.say("Daily Double: {amount}", amount=stake) if clue.daily_double and stake else stake,
        cell=cell_of(clue.slot),
        verdict="right" if closed and any(ruling.right for ruling in _open_rulings(game)) else "",
    )


def _scores(game: State, viewer: Viewer) -> tuple[Score, ...]:
    if game.over:
        return score_rows(game)
    playing = game.tied or (game.finalists if game.final else game.competitors)
    return score_rows(
        game,
        out=[player for player in game.competitors if player not in playing],
        hidden=[player for player in game.competitors if game.scores_hidden and not viewer.may_see(player)],
        verdicts={ruling.player: _verdict(ruling.right) for ruling in _open_rulings(game)},
    )


def _open_rulings(game: State) -> tuple[Ruling, ...]:
    """Those on the clue that is showing, unless it is void."""
    return game.rulings.get(game.clue.slot, ()) if game.clue and game.clue.slot not in game.voided else ()


def _answers(game: State, viewer: Viewer) -> tuple[Answer, ...]:
    if game.phase == "final-wagers":
        wagers = game.open_final.wagers
        return tuple(
            Answer(
                player,
                game.name(player),
                "in" if player in wagers else "waiting",
                wager=wagers.get(player) if viewer.may_see(player) else None,
            )
            for player in game.finalists
        )
    if game.phase in FINAL_CLUE_SHOWING:
        return tuple(_final_answer(game, player, viewer) for player in game.finalists)
    return ()


def _final_answer(game: State, player: int, viewer: Viewer) -> Answer:
    played = game.open_final
    wager_known = viewer.may_see(player) or final.is_shown(game, "wager", player)
    ruling_known = viewer.crew or final.is_shown(game, "ruling", player)
    answer = written_answer(game, game.final_slot, player, viewer, shown=final.is_shown(game, "response", player))
    if answer.looks_right and not _is_question(answer.text):
        answer = structs.replace(answer, looks_right=False, tag="Not a question")
    return structs.replace(
        answer,
        wager=played.wagers[player] if wager_known else None,
        verdict=_verdict(played.verdicts.get(player)) if ruling_known else "",
        focus=bool(played.shown) if game.options.final_reveal == "together" else player in played.latest,
    )


def _is_question(text: str) -> bool:
    """In English by its first word, and in any language by its mark."""
    return bool(re.search(r"^\s*(who|what|where|when)s?\b|[?？؟]\s*$", text, re.IGNORECASE))


def _verdict(right: bool | None) -> Verdict:
    return "" if right is None else "right" if right else "wrong"
