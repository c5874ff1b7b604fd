"""The questions of a game that fewest got right, of those whose response the room has seen."""

from collections.abc import Sequence

from showctl.log.report.for_client.cast import Cast
from showctl.log.report.for_client.model import Brand, HardQuestion
from showctl.log.report.results import GameResult
from showctl.protocol.disputes import ClueHistory
from showctl.protocol.panels import Card

MAX_QUESTIONS = 3
MEDIA_PHRASES = {"picture": "Look at the picture", "audio": "Listen to the clip", "video": "Watch the clip"}


def question_title(clue: ClueHistory, number: int, cast: Cast, brand: Brand) -> str:
    """Such as `Question 4 · Rivers, $400`."""
    numbered = brand.say("Question {number}", number=number)
    is_own = clue.title not in (numbered, f"Question {clue.slot}") and cast.may_print(clue.title)
    return f"{numbered} · {clue.title}" if is_own else numbered


def hardest_of(game: GameResult, clues: Sequence[ClueHistory], cast: Cast, brand: Brand) -> list[HardQuestion]:
    if not any(response.right is not None for clue in clues for response in clue.responses):
        return []
    found = []
    for number, clue in enumerate(clues, 1):
        verdicts = [response.right for response in clue.responses]
        right, wrong = verdicts.count(True), verdicts.count(False)
        card = _revealed_card(game, clue, is_last=number == len(clues))
        if card is None or (right and not wrong) or not cast.may_print(card.text, card.response, *card.choices):
            continue
        media = game.state.question(clue.slot).media
        prompt = f"({brand.say(MEDIA_PHRASES[media.kind])})" if media else ""
        text = "\n".join(filter(None, (f"{prompt} {card.text}".strip(), " / ".join(card.choices))))
        tally = brand.say("{right} of {count} right", right=right, count=right + wrong)
        outcome = tally if wrong else brand.say("No answer")
        question = HardQuestion(question_title(clue, number, cast, brand), text, card.response, outcome)
        found.append(((right / max(right + wrong, 1), -wrong, -number), question))
    return [question for _, question in sorted(found, key=lambda each: each[0])[:MAX_QUESTIONS]]


def _revealed_card(game: GameResult, clue: ClueHistory, *, is_last: bool) -> Card | None:
    """None if the response has not aired, or the question was swapped out afterwards."""
    question = game.state.question(clue.slot)
    cards = [step.card for step in game.steps if step.card and step.clue == (clue.game, clue.slot)]
    if not cards and (game.state.over or not is_last):
        # This format shows no cards, so it cannot say when it reveals.
        cards = [
            Card(clue.slot, "", question.clue, choices=question.choices, response=question.response, revealed=True)
        ]
    card = next((card for card in reversed(cards) if card.revealed), None)
    if card is None or not card.response or not (card.text or question.media):
        return None
    spoiled = any((each.clue, each.response) == (card.text, card.response) for each in game.state.spoiled)
    return None if spoiled else card
