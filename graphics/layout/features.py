"""What is put in front of a question while it is talked about: written answers, or dice."""

from math import ceil
from typing import Any

from graphics.layout.layers import Box, Layer, Shot
from showctl.protocol.panels import Answer, Dice, Stage

ANSWERS_PER_PAGE = 4
MAX_PER_ROW = 6
MIN_SLATE_WIDTH = 200
RING_WIDTH = 6
"""Round a slate that is in focus."""


def featured(answers: tuple[Answer, ...]) -> tuple[Answer, ...]:
    """The answers that are on slates: none while they are being written, and one page if one alone is in focus."""
    if not any(each.focus or each.tag or each.state == "shown" or each.wager is not None for each in answers):
        return ()
    in_focus = [index for index, answer in enumerate(answers) if answer.focus]
    if len(in_focus) != 1:
        return answers
    first = in_focus[0] - in_focus[0] % ANSWERS_PER_PAGE
    return answers[first : first + ANSWERS_PER_PAGE]


def dice_on_air(stage: Stage) -> Dice | None:
    return None if stage.banner or stage.result else stage.dice


def rows_and_columns(count: int, width: int = 1920) -> tuple[int, int]:
    rows = max(1 if count * MIN_SLATE_WIDTH <= width else 2, ceil(count / MAX_PER_ROW))
    return rows, ceil(count / rows)


def answer_mark(answer: Answer) -> str:
    return "writing" if answer.state == "waiting" else "lock"


def answers_layer(
    shot: Shot, answers: tuple[Answer, ...], area: Box, widest: int = 640, *, wraps: bool = False
) -> Layer | None:
    """With `wraps`, the area is tall enough for two rows where one would be too narrow."""
    rows, columns = rows_and_columns(len(answers), area.width if wraps else 1920)
    boxes = area.inset(RING_WIDTH, 0).grid(len(answers), columns, 22 if rows == 1 else 12, widest)
    singled_out = len(answers) > 1 and not all(answer.focus for answer in answers)
    slates = [
        _slate(shot, answer) | {"lit": singled_out and answer.focus, "box": box.within(area)}
        for answer, box in zip(answers, boxes, strict=True)
    ]
    return Layer("Answers", area, {"slates": slates}, [answer.player for answer in answers]) if answers else None


def _slate(shot: Shot, answer: Answer) -> dict[str, Any]:
    return {
        "name": answer.name,
        "tag": answer.tag,
        "shown": answer.state == "shown",
        "text": "—" if answer.withheld else answer.text,
        "ink": answer.ink,
        "wager": "" if answer.wager is None else f"{shot.say('Wager')} {shot.money(answer.wager)}",
        "verdict": answer.verdict,
    }


def dice_layer(dice: Dice, area: Box, plate: str = "", margin: int = 0) -> Layer:
    """`plate` is the kind that they stand on, if any."""
    count = len(dice.rolls)
    inner = area.inset(margin, margin)
    title, table = inner.cut_top(max(44, inner.height // 6), 10)
    rolls = []
    for roll, box in zip(dice.rolls, table.grid(count, rows_and_columns(count)[1], 12, 330, 380), strict=True):
        name, room = box.cut_bottom(max(56, box.height * 22 // 100), 4)
        if room.height < 56:
            room, name = box.cut_left(min(box.height, box.width // 4), 4)
        side = min(room.width, room.height) * 86 // 100
        places = {"die": room.centred(side, side).within(box), "plate": name.within(box), "box": box.within(area)}
        rolls.append({"name": roll.name, "pips": roll.pips or 0, "won": roll.won} | places)
    model = {"label": dice.label, "title": title.within(area), "rolls": rolls, "plate": plate}
    return Layer("Dice", area, model, (dice.attempt, count))
