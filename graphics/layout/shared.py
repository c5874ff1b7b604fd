"""Layers that more than one kind of output has."""

from typing import Any

from graphics.layout.layers import FRAME, TITLE_SAFE, Box, Layer, Layers, Shot
from showctl.protocol.panels import Answer, Card, Score

PAWNS = ("apple", "pencil", "globe", "books")
ONE_ROW = 6
TWO_ROWS_HEIGHT = 184


def backdrop(*, festive: bool) -> Layer:
    return Layer("Backdrop", FRAME, {"festive": festive})


def opening(shot: Shot) -> tuple[Layers, Box]:
    """The rehearsal mark, if there is one, and the room that it leaves."""
    if not shot.view.rehearsal:
        return {}, TITLE_SAFE
    strip, rest = TITLE_SAFE.cut_top(44, 12)
    return {"mark": Layer("Mark", strip.centred(560, 44), {"text": shot.say("Rehearsal")})}, rest


def slide(shot: Shot, area: Box) -> Layer | None:
    view = shot.view
    if view.slide is None or view.slide.kind == "clear":
        return None
    model = {"title": view.title, "caption": slide_caption(shot), "ends": view.slide.ends, "logo": shot.logo}
    return Layer("Slide", area.inset(0, 20), model, (view.slide.kind, view.slide.ends is None))


def slide_caption(shot: Shot) -> str:
    return shot.say("Back shortly" if shot.view.slide and shot.view.slide.kind == "break" else "Stand by")


def score_bar(shot: Shot, box: Box, widest: int = 400, one_row: int = ONE_ROW) -> Layer | None:
    # Only an evening's standings have more, and they come leaders first.
    scores = shot.view.stage.scores[: 2 * ONE_ROW]
    columns = len(scores) if len(scores) <= one_row else -(-len(scores) // 2)
    boxes = box.grid(len(scores), columns, 20 if len(scores) <= one_row else 10, widest)
    pods = [pod(shot, score) | {"box": place.within(box)} for score, place in zip(scores, boxes, strict=True)]
    return Layer("Scores", box, {"pods": pods}, [score.player for score in scores]) if scores else None


def pod(shot: Shot, score: Score) -> dict[str, Any]:
    view = shot.view
    lamp = next((lamp for lamp in view.lamps if lamp.player == score.player), None)
    beaten_by = lamp.margin_ms if lamp and not view.stage.dice else None
    return {
        "name": score.name,
        "seat": score.seat,
        "score": score.score,
        "lit": score.responding or score.winner or bool(lamp and lamp.state == "tied"),
        "control": score.control,
        "out": score.out,
        "badge": "star" if score.winner else score.verdict or _writing_mark(shot, score.player),
        "pawn": pawn(score) if score.pawn in PAWNS else None,
        "margin": "" if beaten_by is None else f"+{beaten_by:,.0f}\xa0ms",
        "tokens": score.tokens,
    }


def pawn(score: Score) -> dict[str, str]:
    initials = "".join(word[0] for word in score.name.split()[:2]).upper()
    return {"icon": score.pawn if score.pawn in PAWNS else "", "initials": initials}


def answer_mark(answer: Answer) -> str:
    return "writing" if answer.state == "waiting" else "lock"


def _writing_mark(shot: Shot, player: int) -> str:
    answers = shot.view.stage.answers
    mine = next((answer for answer in answers if answer.player == player), None)
    return answer_mark(mine) if mine and not featured(answers) else ""


def featured(answers: tuple[Answer, ...], most: int = 4) -> list[Answer]:
    """The page of answers that includes the one being talked about."""
    revealing = any(answer.state == "shown" or answer.wager is not None for answer in answers)
    everyone = revealing and not any(answer.tag for answer in answers)
    chosen = [answer for answer in answers if everyone or answer.tag or answer.focus]
    page = next((index for index, answer in enumerate(chosen) if answer.focus), 0) // most
    return chosen[page * most : (page + 1) * most]


def slate(shot: Shot, answer: Answer) -> dict[str, Any]:
    return {
        "name": answer.name,
        "tag": answer.tag,
        "shown": answer.state == "shown",
        "text": "—" if answer.withheld else answer.text,
        "ink": answer.ink,
        "wager": "" if answer.wager is None else f"{shot.say('Wager')} {shot.money(answer.wager)}",
        "verdict": answer.verdict,
        "focus": answer.focus,
    }


def buzz(shot: Shot, box: Box) -> Layer | None:
    scores = shot.view.stage.scores
    who = next((index for index, score in enumerate(scores) if score.responding), -1)
    return Layer("Buzz", box, {"names": [score.name for score in scores], "who": who}, len(scores)) if scores else None


def caption(shot: Shot, box: Box, *, plated: bool = False) -> Layer | None:
    text = shot.view.stage.prompt
    model = {"text": text, "kind": "plated" if plated else "caption", "badge": "", "align": 0.5}
    return Layer("Strap", box, model, text) if text else None


def response(card: Card, box: Box, align: float) -> Layer | None:
    model = {"text": card.response, "kind": "response", "badge": card.verdict, "align": align}
    return Layer("Strap", box, model, "response") if card.revealed and card.response else None


def timer(shot: Shot, box: Box, scene: str = "Countdown") -> Layer | None:
    running = shot.view.timer
    if running is None:
        return None
    return Layer(scene, box, {"seconds": running.seconds, "left": running.left, "since": running.since})


def rail(shot: Shot, box: Box) -> Layer | None:
    stage = shot.view.stage
    left, right = box.cut_left(box.width * 44 // 100, 24) if stage.tokens else (box, box)
    tokens = [
        {"label": token.label, "state": token.state, "holder": token.holder, "box": place.within(box)}
        for token, place in zip(stage.tokens, left.grid(len(stage.tokens), len(stage.tokens), 16, 220), strict=True)
    ]
    stakes = [
        {"label": fact.label, "text": fact.text, "box": place.within(box)}
        for fact, place in zip(stage.stakes, right.grid(len(stage.stakes), len(stage.stakes), 12, 300), strict=True)
    ]
    return Layer("Rail", box, {"tokens": tokens, "stakes": stakes}, len(tokens)) if tokens or stakes else None


def lettered(choices: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(chr(ord("A") + index), choice) for index, choice in enumerate(choices)]


def question_in_brief(text: str, choices: tuple[str, ...]) -> str:
    """The question and its choices as one text, for where there is no room to set them out."""
    line = "\u2003".join(f"{letter}:\xa0{choice}" for letter, choice in lettered(choices))
    return f"{text}\n{line}".strip()
