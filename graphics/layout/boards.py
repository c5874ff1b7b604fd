"""The board, the ladder and the standings."""

from typing import Any

from graphics.layout.branding import logo_layer
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.people import portrait
from graphics.layout.scores import by_place, pawn
from showctl.protocol.panels import Banner, Board, Stage

MAX_STANDINGS_ROWS = 30
"""An evening has everybody from all its games, and more rows than this could not be read."""


def _heading_and_cells(board: Board, area: Box) -> tuple[Box, Box]:
    if board.across:
        return area.inset(52, 0).cut_top(36)[1].cut_bottom(46)[1].cut_top(54, 12)
    heading, cells = area.inset(14, 14).cut_top(46, 6)
    return heading.inset(16, 0), cells


def board_places(board: Board, area: Box) -> tuple[list[Box], list[list[Box]]]:
    """Each group's title, and each of its cells."""
    groups, titles, cells = len(board.groups), [], []
    longest = max((len(group.cells) for group in board.groups), default=0)
    table = _heading_and_cells(board, area)[1]
    if board.across:
        for group, row in zip(board.groups, table.grid(groups, 1, min(15, table.height // 36)), strict=True):
            title, rest = row.cut_left(row.width // 4, 20)
            titles.append(title)
            cells.append(rest.grid(len(group.cells), len(group.cells), 18))
    else:
        for group, column in zip(board.groups, table.grid(groups, groups, 8), strict=True):
            title, rest = column.cut_top(min(180, max(92, column.height * 12 // (10 * longest + 12))), 12)
            titles.append(title)
            cells.append(rest.grid(longest, 1, 8)[: len(group.cells)])
    return titles, cells


def board_layer(stage: Stage, board: Board, area: Box, prominence: float) -> Layer:
    titles, places = board_places(board, area)
    headers = [{"text": group.title, "box": box.within(area)} for group, box in zip(board.groups, titles, strict=True)]
    cells = [
        {"label": cell.label, "state": cell.state, "group": number, "box": box.within(area)}
        for number, (group, boxes) in enumerate(zip(board.groups, places, strict=True))
        for cell, box in zip(group.cells, boxes, strict=True)
    ]
    model = {"headers": headers, "cells": cells, "across": board.across, "prominence": prominence}
    model |= {"heading": stage.heading, "caption": stage.prompt if prominence == 1 else ""}
    model["top"] = _heading_and_cells(board, area)[0].within(area)
    return Layer("Board", area, model, [len(group.cells) for group in board.groups])


def cell_box(board: Board | None, area: Box, name: str) -> Box | None:
    if board is None:
        return None
    cells = (cell for group in board.groups for cell in group.cells)
    boxes = (box for boxes in board_places(board, area)[1] for box in boxes)
    return next((box for cell, box in zip(cells, boxes, strict=True) if cell.name == name), None)


def ladder_layer(shot: Shot, area: Box) -> Layer:
    stage = shot.view.stage
    start, *places = area.grid(len(stage.ladder) + 1, 1, 4, tallest=96)[::-1]
    rungs = [
        {"text": shot.money(rung.amount), "safe": rung.safe, "current": rung.current, "target": rung.target}
        | {"box": box.within(area)}
        for rung, box in zip(stage.ladder, places, strict=True)
    ]
    # Everyone has a pawn all the time, so that one can climb from rung to rung, and from the start below them.
    pawns = []
    for score in stage.scores:
        step = next((index for index, rung in enumerate(stage.ladder) if score.player in rung.pawns), -1)
        crowd = stage.ladder[step].pawns if step >= 0 else (score.player,)
        place = crowd.index(score.player) / max(2, len(crowd) - 1)
        pawns.append(pawn(score) | {"step": step, "place": place, "playing": score.control})
    return Layer(
        "Ladder",
        area,
        {"rungs": rungs, "pawns": pawns, "start": start.within(area), "zero": shot.money(0)},
        (len(rungs), len(pawns)),
    )


def standings_layers(shot: Shot, banner: Banner, area: Box) -> Layers:
    scores = by_place(shot.view.stage.scores)[:MAX_STANDINGS_ROWS]
    amounts = [score.score or 0 for score in scores]
    table = area.inset(70, 0).cut_top(230)[1].cut_bottom(56)[1]
    if len(scores) <= 6:
        boxes = table.grid(len(scores), 1, 16, 1300, 150)
    else:
        columns = 2 if len(scores) <= 16 else 3
        rows = -(-len(scores) // columns)
        gap = 14 if rows <= 6 else 8
        boxes = [box for lane in table.grid(columns, columns, 28) for box in lane.grid(rows, 1, gap, tallest=130)]
    rows_shown: list[dict[str, Any]] = [
        {
            "rank": str(score.place or ""),
            "name": score.name,
            "portrait": portrait(shot, score.player, score.name),
            "score": "" if score.score is None else shot.money(amount),
            "share": max(0, amount) / max(1, *amounts),
            "lit": score.winner or (score.place == 1 and amount > 0 and not any(each.winner for each in scores)),
            "through": score.winner,
            "box": box.within(area),
        }
        for score, amount, box in zip(scores, amounts, boxes, strict=False)
    ]
    logo = logo_layer(shot, Box(area.x + area.width - 450, area.y + 56, 380, 150), over_dark=True)
    margin = 80 + (logo.box.width + 10 if logo else 0)
    model = {"title": banner.title, "subtitle": banner.subtitle, "rows": rows_shown, "margin": margin}
    return {"main": Layer("Standings", area, model, len(scores)), "logo": logo}
