"""Graphics to lay over a camera: a score bar, a clue strap and lower thirds."""

from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.shared import (
    ONE_ROW,
    TWO_ROWS_HEIGHT,
    buzz,
    featured,
    opening,
    question_in_brief,
    rail,
    response,
    score_bar,
    slate,
    slide_caption,
    timer,
)


def overlay(shot: Shot) -> Layers:
    view, stage = shot.view, shot.view.stage
    layers, area = opening(shot)
    if view.slide:
        if view.slide.kind != "clear":
            layers["main"] = _third(area, slide_caption(shot), view.title, ends=view.slide.ends)
        return layers
    if stage.scores:
        bar, area = area.cut_bottom(88 if len(stage.scores) <= ONE_ROW else TWO_ROWS_HEIGHT, 22)
        layers["scores"] = score_bar(shot, bar, widest=580)
    layers["rail"] = rail(shot, area.cut_top(76)[0].centred(1360, 76))
    if stage.banner:
        layers["main"] = _third(area, stage.banner.subtitle, stage.banner.title)
    elif card := stage.card:
        strap, area = area.cut_bottom(200, 16)
        model = {"kicker": card.heading, "text": question_in_brief(card.text, card.choices), "aside": card.stake}
        layers["main"] = Layer("LowerThird", strap, model | {"face": "text", "ends": None}, (view.game, card.id))
        layers["timer"] = timer(shot, area.cut_bottom(84)[0].cut_right(84)[0], "Dial")
    return layers if stage.banner else layers | _news(shot, area.cut_right(110)[1])


def _third(area: Box, kicker: str, text: str, ends: float | None = None) -> Layer:
    model = {"kicker": kicker, "text": text, "aside": "", "face": "title", "ends": ends}
    return Layer("LowerThird", area.cut_bottom(176)[0].cut_left(1400)[0], model, (kicker, text))


def _news(shot: Shot, area: Box) -> Layers:
    """What is being talked about: an answer, the response, the dice or who buzzed."""
    stage = shot.view.stage
    layers: Layers = {}
    if answers := featured(stage.answers):
        answer = next((each for each in answers if each.focus), answers[-1])
        place, area = area.cut_left(560, 30)
        box = place.cut_bottom(250)[0]
        slates = [slate(shot, answer) | {"box": box.within(box)}]
        layers["feature"] = Layer("Answers", box, {"slates": slates}, answer.player)
    line = area.cut_bottom(84)[0]
    if stage.card and stage.card.revealed:
        layers["strap"] = response(stage.card, line, 0)
    elif stage.dice and not any(score.responding for score in stage.scores):
        rolls = "\u2003".join(f"{roll.name}\xa0{roll.pips or '…'}" for roll in stage.dice.rolls)
        layers["strap"] = _third(area, stage.dice.label, rolls)
    elif stage.card and shot.view.lamps:
        layers["strap"] = buzz(shot, line.cut_left(620)[0])
    return layers
