"""Displays on the set: a player's podium, and a monitor that faces the stage."""

from graphics.layout.branding import logo_layer
from graphics.layout.crowd_cards import crowd_column, with_leaders_as_scores
from graphics.layout.crowd_slides import with_crowd_slide
from graphics.layout.features import answers_layer, dice_layer, dice_on_air, featured, rows_and_columns
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.people import helpers_layer
from graphics.layout.scores import bar_height, pod, score_bar
from graphics.layout.shared import backdrop, opening, picture, timer
from graphics.layout.slides import slide_layers
from graphics.layout.straps import banner_strap, caption, news, question_strap, title_strap
from showctl.protocol.panels import Card
from showctl.protocol.slides import Slide


def podium(shot: Shot) -> Layers:
    """An empty seat has only the backdrop and the client's logo."""
    view, stage = shot.view, shot.view.stage
    layers, area = opening(shot)
    cleared = view.slide and view.slide.kind == "clear"
    score = None if cleared else next((score for score in stage.scores if score.seat == shot.seat), None)
    layers["backdrop"] = backdrop(festive=bool(score and score.winner))
    helper = None if cleared else next((helper for helper in stage.helpers if helper.seat == shot.seat), None)
    if (seated := score or helper) is None:
        return layers | {"logo": None if cleared else logo_layer(shot, area.centred(1200, 520), 0.5)}
    if logo := logo_layer(shot, area.cut_bottom(170)[0].centred(900, 170), 0.5):
        layers["logo"], area = logo, area.cut_bottom(170, 8)[1]
    area = area.inset(0, 20)
    if answers := tuple(each for each in stage.answers if each.player == seated.player and each.state == "shown"):
        below, area = area.cut_bottom(area.height * 56 // 100, 30)
        layers["feature"] = answers_layer(shot, answers, below, widest=below.width)
    elif score and score.responding:
        # Beside a portrait, the score needs all of its line.
        above, below = area.inset(14, 40).cut_top(136)[0], area.inset(50, 50).cut_bottom(200)[0]
        line = above if shot.theme.people else below
        layers["timer"] = timer(shot, line.cut_right(line.height)[0], "Dial")
    if score:
        pods = [pod(shot, score) | {"box": area.within(area)}]
        layers["scores"] = Layer("Scores", area, {"pods": pods}, score.player)
    elif helper:
        layers["helpers"] = helpers_layer(shot, (helper,), area, 1)
    return layers


def stage_monitor(shot: Shot) -> Layers:
    """The question, scores and clock on black, so that the monitor throws no light on the set."""
    shot = with_leaders_as_scores(with_crowd_slide(shot))
    view, stage = shot.view, shot.view.stage
    layers, area = opening(shot)
    if view.slide and view.slide.kind == "own":
        return layers | slide_layers(shot, view.slide, area, on_set=True)
    bar, area = area.cut_bottom(bar_height(stage, 190), 24)
    layers["scores"] = score_bar(shot, bar, widest=620)
    if view.slide:
        # The stage is told to stand by while the room's display is clear.
        slide = Slide("holding") if view.slide.kind == "clear" else view.slide
        return layers | slide_layers(shot, slide, area, on_set=True)
    column, area = crowd_column(shot, area, on_set=True)
    layers |= column
    face, beside = area.cut_right(340, 30)
    face = face.centred(340, 340)
    layers["timer"] = timer(shot, face, "Dial")
    if layers["timer"]:
        area = beside
    line, above = area.cut_bottom(96, 18)
    if stage.banner:
        layers["main"] = banner_strap(above, stage.banner)
        layers["strap"] = caption(shot, line, 0.5, plated=False)
    elif stage.card:
        layers |= _question(shot, stage.card, area)
    elif stage.dice:
        layers["main"] = dice_layer(stage.dice, area, "screen", 56)
    else:
        layers["main"] = title_strap(area, stage.prompt or view.title, stage.heading)
    return layers


def _question(shot: Shot, card: Card, area: Box) -> Layers:
    stage = shot.view.stage
    layers: Layers = {}
    if dice := dice_on_air(stage):
        place, area = area.cut_bottom(area.height * 55 // 100, 18)
        layers["feature"] = dice_layer(dice, place)
    else:
        line, area = area.cut_bottom(96, 18)
        layers["strap"] = news(shot, card, line, 0.5, plated=False)
        if answers := featured(stage.answers):
            one_row = rows_and_columns(len(answers))[0] == 1
            place, area = area.cut_bottom(240 if one_row else area.height - 220, 18)
            layers["feature"] = answers_layer(shot, answers, place)
    side, beside = area.cut_right(min(area.width * 2 // 5, area.height * 4 // 3), 24)
    layers["picture"] = picture(shot, card, side, align=0.5)
    return layers | {"main": question_strap(shot, card, beside if layers["picture"] else area)}
