"""Panels that most formats fill in the same way."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from showctl.engine.game import Game
from showctl.engine.setup import Question
from showctl.protocol.panels import Answer, Banner, Card, Score, Verdict
from showctl.protocol.roles import Viewer

FILLER = re.compile(r"^(?:(?:who|what|where|when)(?:['’]?s| is| are| was| were) )?(?:(?:the|an|a) )?")


def score_rows(
    game: Game, out: Collection[int] = (), hidden: Collection[int] = (), verdicts: Mapping[int, Verdict] = {}
) -> tuple[Score, ...]:
    places = {} if hidden else game.places
    return tuple(
        Score(
            player.id,
            player.seat,
            player.name,
            None if player.id in hidden else game.scores[player.id],
            player.id == game.control and not game.over,
            player.id == game.responding,
            player.id in game.winners and game.over,
            player.id in out,
            verdicts.get(player.id, ""),
            place=places.get(player.id),
        )
        for player in game.players
        if player.competes
    )


def question_card(
    slot: str,
    question: Question,
    viewer: Viewer,
    heading: str,
    *,
    revealed: bool,
    stake: str = "",
    cell: str = "",
    verdict: Verdict = "",
) -> Card:
    """Only the crew get the notes, and the response before it is revealed."""
    response = question.response if revealed or viewer.crew else ""
    notes = question.host_notes if viewer.crew else ""
    return Card(
        slot,
        heading,
        question.clue,
        stake,
        question.choices,
        (question.answer_media or question.media) if revealed else question.media,
        cell,
        response,
        revealed,
        verdict,
        notes,
    )


def cell_marks(game: Game, slot: str, viewer: Viewer, *own: str) -> tuple[str, ...]:
    """What the crew should know of a cell before it is picked."""
    media = game.question(slot).media
    return (*own, *([media.kind.title()] if media else [])) if viewer.crew else ()


def written_answer(game: Game, slot: str, player: int, viewer: Viewer, *, shown: bool) -> Answer:
    """Only the crew and its writer get an answer that is not shown, or is withheld."""
    writing = game.writing(slot, player)
    visible = viewer.may_see(player) or (shown and not writing.withheld)
    question = game.questions.get(slot)
    return Answer(
        player,
        game.name(player),
        "shown" if shown else "in" if writing.text or writing.ink else "waiting",
        writing.text if visible else "",
        writing.ink if visible else "",
        withheld=writing.withheld and (shown or viewer.crew),
        looks_right=viewer.crew and question is not None and _is_accepted(writing.text, question),
    )


def result_banner(game: Game) -> Banner:
    if not game.winners:
        return Banner("result", game.say("No winner"), game.title)
    title = game.say("Winner" if len(game.winners) == 1 else "Joint winners")
    if game.winners == (game.tiebreak_winner,):
        title += f" · {game.say('Tiebreak')}"
    return Banner("winner", game.names(game.winners), title)


def looks_right(given: str, correct: str) -> bool:
    """Only ever a hint: people rule."""
    return bool(_gist(given)) and _gist(given) == _gist(correct)


def _is_accepted(given: str, question: Question) -> bool:
    return any(looks_right(given, answer) for answer in (question.response, *question.accept))


def _gist(text: str) -> str:
    plain = FILLER.sub("", unicodedata.normalize("NFKD", text.strip()).casefold())
    return "".join(letter for letter in plain if letter.isalnum())
