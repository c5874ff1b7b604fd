"""Graphics to lay over a camera: a score bar, a clue strap and lower thirds. The browser overlay shows the same."""

from graphics.layout.boards import board_layer
from graphics.layout.crowd_cards import crowd_column, with_leaders_as_scores
from graphics.layout.crowd_slides import with_crowd_slide
from graphics.layout.edges import foot, head, with_helpers
from graphics.layout.features import answers_layer, dice_layer, dice_on_air, featured, rows_and_columns
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.overlay_slides import overlay_slide
from graphics.layout.shared import opening, picture, timer
from graphics.layout.straps import banner_strap, caption, news, question_strap
from showctl.protocol.panels import Card, Dice

LINE_HEIGHT = 76


def overlay(shot: Shot) -> Layers:
    shot = with_leaders_as_scores(with_crowd_slide(shot))
    view, stage = shot.view, shot.view.stage
    layers, area = opening(shot)
    if not (view.slide and view.slide.kind == "clear"):
        above, area = head(shot, area)
        layers |= above
    if view.slide:
        column, area = crowd_column(shot, area, over_camera=True)
        return layers | column | overlay_slide(shot, view.slide, area)
    below, area = foot(shot, area, 112, 480, with_logo=False)
    layers, area = with_helpers(shot, layers | below, area, beside=False)
    column, area = crowd_column(shot, area, over_camera=True)
    layers |= column
    if stage.banner:
        layers["main"] = banner_strap(_third(area), stage.banner)
        layers["strap"] = caption(shot, _line(area.cut_bottom(176, 12)[1]), 0, plated=True)
    elif stage.card:
        layers |= _question(shot, stage.card, area)
    elif stage.dice:
        layers["feature"] = _dice(stage.dice, area)
    elif stage.board:
        corner = area.cut_bottom(min(540, area.height))[0].cut_right(1040)[0]
        layers["board"] = board_layer(stage, stage.board, corner, 1)
    else:
        layers |= _answers_and_line(shot, None, area)
    return layers


def _third(area: Box) -> Box:
    return area.cut_bottom(176)[0].cut_left(1400)[0]


def _line(area: Box) -> Box:
    return area.cut_bottom(LINE_HEIGHT)[0]


def _question(shot: Shot, card: Card, area: Box) -> Layers:
    strap, area = area.cut_bottom(200, 14)
    layers: Layers = {"main": question_strap(shot, card, strap)}
    side, beside = area.cut_right(560 if len(featured(shot.view.stage.answers)) <= 2 else 340, 20)
    if shown := picture(shot, card, side.cut_bottom(min(420, side.height))[0], align=1):
        layers["picture"], area = shown, beside
    if shot.view.timer:
        face, area = area.cut_right(84, 16)
        layers["timer"] = timer(shot, face.cut_bottom(84)[0], "Dial")
    if dice := dice_on_air(shot.view.stage):
        return layers | {"feature": _dice(dice, area)}
    return layers | _answers_and_line(shot, card, area)


def _answers_and_line(shot: Shot, card: Card | None, area: Box) -> Layers:
    layers: Layers = {}
    if answers := featured(shot.view.stage.answers):
        rows, columns = rows_and_columns(len(answers))
        place, area = area.cut_bottom(min(210 if rows == 1 else 340, area.height - LINE_HEIGHT - 14), 14)
        layers["feature"] = answers_layer(shot, answers, place.cut_left(min(place.width, 480 * columns))[0])
    line = _line(area)
    return layers | {"strap": news(shot, card, line, 0, plated=True) if card else caption(shot, line, 0, plated=True)}


def _dice(dice: Dice, area: Box) -> Layer:
    rows, columns = rows_and_columns(len(dice.rolls))
    row = area.cut_bottom(min(area.height, 280 if rows == 1 else 400))[0]
    return dice_layer(dice, row.cut_left(min(row.width, max(720, 290 * columns)))[0], "stake", 20)
