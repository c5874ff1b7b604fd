"""Screens on the set: a player's podium, and a monitor that faces the stage."""

from graphics.layout.layers import Layer, Layers, Shot
from graphics.layout.shared import (
    backdrop,
    opening,
    pod,
    question_in_brief,
    score_bar,
    slate,
    slide_caption,
    timer,
)


def podium(shot: Shot) -> Layers:
    view, stage = shot.view, shot.view.stage
    layers, area = opening(shot)
    # Between games the rows are in order of rank, and nobody has a seat.
    resting = view.phase == "interval" or (view.slide and view.slide.kind == "clear")
    score = None if resting else next((score for score in stage.scores if score.seat == shot.seat), None)
    layers["backdrop"] = backdrop(festive=bool(score and score.winner))
    if score is None:
        return layers
    area = area.inset(0, 20)
    answer = next((each for each in stage.answers if each.player == score.player), None)
    if answer and answer.state == "shown":
        below, area = area.cut_bottom(520, 30)
        model = {"slates": [slate(shot, answer) | {"box": below.within(below)}]}
        layers["feature"] = Layer("Answers", below, model)
    elif score.responding:
        layers["timer"] = timer(shot, area.inset(50, 50).cut_bottom(200)[0].cut_right(200)[0], "Dial")
    layers["scores"] = Layer("Scores", area, {"pods": [pod(shot, score) | {"box": area.within(area)}]}, score.player)
    return layers


def stage_monitor(shot: Shot) -> Layers:
    """The question, scores and clock on black, so that the monitor throws no light on the set."""
    view, stage = shot.view, shot.view.stage
    layers, area = opening(shot)
    bar, area = area.cut_bottom(280 if len(stage.scores) <= 4 else 340, 30)
    layers["scores"] = score_bar(shot, bar, widest=620, one_row=4)
    kicker, text = stage.heading, stage.prompt or view.title
    if view.slide:
        kicker, text = view.title, slide_caption(shot)
    elif stage.banner:
        kicker, text = stage.banner.subtitle, stage.banner.title
    elif stage.card:
        kicker, text = stage.card.heading, question_in_brief(stage.card.text, stage.card.choices)
    face, beside = area.cut_right(440, 30)
    clock = timer(shot, face.centred(440, 440), "Dial")
    if view.slide and view.slide.ends is not None:
        left = max(0.0, view.slide.ends - view.time)
        clock = Layer("Dial", face.centred(440, 440), {"seconds": left, "left": left, "since": view.time})
    model = {"kicker": kicker, "text": text, "aside": stage.card.stake if stage.card else "", "face": "text"}
    return layers | {"main": Layer("LowerThird", beside if clock else area, model | {"ends": None}), "timer": clock}
