"""Graphics to lay over a camera: a score bar, a clue strap and lower thirds."""

from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.shared import (
    ONE_ROW,
    buzz,
    featured,
    opening,
    question_in_brief,
    rail,
    responder,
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
        bar, area = area.cut_bottom(100 if len(stage.scores) <= ONE_ROW else 156, 22)
        layers["scores"] = score_bar(shot, bar, widest=580)
    layers["rail"] = rail(shot, area.cut_top(76)[0].centred(1360, 76))
    if stage.banner:
        layers["main"] = _third(area, stage.banner.subtitle, stage.banner.title)
    elif card := stage.card:
        strap, area = area.cut_bottom(200, 16)
        model = {"kicker": card.heading, "text": question_in_brief(card.text, card.choices), "aside": card.stake}
        layers["main"] = Layer("LowerThird", strap, model | {"face": "text", "ends": None}, (view.game, card.id))
        layers["timer"] = timer(shot, area.cut_bottom(84)[0].cut_right(84)[0], "Dial")
    if not stage.banner:
        layers["feature"] = _news(shot, area.cut_right(110)[1])
    return layers


def _third(area: Box, kicker: str, text: str, ends: float | None = None) -> Layer:
    model = {"kicker": kicker, "text": text, "aside": "", "face": "title", "ends": ends}
    return Layer("LowerThird", area.cut_bottom(170)[0].cut_left(1100)[0], model, (kicker, text))


def _news(shot: Shot, area: Box) -> Layer | None:
    """The one thing that is being talked about."""
    stage = shot.view.stage
    line = area.cut_bottom(84)[0]
    if stage.card and stage.card.revealed and stage.card.response and not any(each.focus for each in stage.answers):
        model = {"text": stage.card.response, "kind": "response", "badge": stage.card.verdict}
        return Layer("Strap", line.cut_left(1100)[0], model, "response")
    if answers := featured(stage.answers):
        answer = next((each for each in answers if each.focus), answers[-1])
        box = area.cut_bottom(250)[0].cut_left(560)[0]
        return Layer("Answers", box, {"slates": [slate(shot, answer) | {"box": box.within(box)}]}, answer.player)
    if stage.dice and not responder(shot):
        rolls = "\u2003".join(f"{roll.name}\xa0{roll.pips or '…'}" for roll in stage.dice.rolls)
        return _third(area, stage.dice.label, rolls)
    return buzz(shot, line.cut_left(620)[0]) if stage.card else None
