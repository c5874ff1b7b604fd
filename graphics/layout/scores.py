"""The score bar, and each player's pod in it."""

from typing import Any

from graphics.layout.features import answer_mark, featured
from graphics.layout.layers import Box, Layer, Shot
from graphics.layout.people import portrait
from showctl.protocol.panels import Score, Stage

PAWNS = ("apple", "pencil", "globe", "books")
MAX_PODS_PER_ROW = 6
TWO_ROWS_HEIGHT = 214
"""Enough for a name on two lines in each pod."""


def bar_height(stage: Stage, one_row: int) -> int:
    return one_row if len(stage.scores) <= MAX_PODS_PER_ROW else TWO_ROWS_HEIGHT


def shows_standings(stage: Stage) -> bool:
    return stage.banner is not None and stage.banner.kind == "standings"


def by_place(scores: tuple[Score, ...]) -> list[Score]:
    return sorted(scores, key=lambda score: score.place or 0)


def score_bar(shot: Shot, box: Box, widest: int = 400) -> Layer | None:
    stage = shot.view.stage
    # Only an evening's standings have more.
    scores = (by_place(stage.scores) if shows_standings(stage) else stage.scores)[: 2 * MAX_PODS_PER_ROW]
    one_row = len(scores) <= MAX_PODS_PER_ROW
    boxes = box.grid(len(scores), len(scores) if one_row else -(-len(scores) // 2), 20 if one_row else 10, widest)
    pods = [pod(shot, score) | {"box": place.within(box)} for score, place in zip(scores, boxes, strict=True)]
    return Layer("Scores", box, {"pods": pods}, [score.player for score in scores]) if scores else None


def pod(shot: Shot, score: Score) -> dict[str, Any]:
    view = shot.view
    lamp = next((lamp for lamp in view.lamps if lamp.player == score.player), None)
    rank = str(score.place or "") if shows_standings(view.stage) or (view.crowd and view.crowd.is_game) else ""
    return {
        "name": score.name,
        "portrait": portrait(shot, score.player, score.name),
        "seat": score.seat,
        "score": score.score,
        "rank": rank,
        "lit": score.responding or score.winner or bool(lamp and lamp.state == "tied"),
        "control": score.control,
        "out": score.out,
        "badge": "star" if score.winner else score.verdict or _writing_mark(view.stage, score.player),
        "pawn": pawn(score) if score.pawn in PAWNS and not rank else None,
        "note": lamp.note if lamp else "",
        "tokens": score.tokens,
    }


def pawn(score: Score) -> dict[str, str]:
    initials = "".join(word[0] for word in score.name.split()[:2])
    return {"icon": score.pawn if score.pawn in PAWNS else "", "initials": initials}


def _writing_mark(stage: Stage, player: int) -> str:
    mine = next((answer for answer in stage.answers if answer.player == player), None)
    return answer_mark(mine) if mine and not featured(stage.answers) else ""
