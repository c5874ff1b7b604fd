"""The open question, and what is laid over it."""

from typing import Any

from graphics.direction import is_right_to_left
from graphics.layout.boards import cell_box
from graphics.layout.features import answer_mark, answers_layer, dice_layer, dice_on_air, featured, rows_and_columns
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.straps import lettered, news, question_in_brief
from showctl.protocol.panels import Card


def card_layers(shot: Shot, card: Card, area: Box) -> Layers:
    stage = shot.view.stage
    foot, body = area.inset(64, 0).cut_top(126)[1].cut_bottom(46)[1].cut_bottom(84, 14)
    answers, dice = featured(stage.answers), dice_on_air(stage)
    feature = None
    if dice:
        place, body = Box(body.x, body.y, body.width, body.height + 98).cut_bottom(body.height * 4 // 5, 14)
        feature = dice_layer(dice, place.inset(110, 0))
    elif answers:
        share = 58 if rows_and_columns(len(answers), body.width)[0] == 1 else 74
        place, body = body.cut_bottom(body.height * share // 100, 16)
        feature = answers_layer(shot, answers, place, wraps=True)
    origin = cell_box(stage.board, area, card.cell)
    scored = {score.player for score in stage.scores}
    guest = next((answer for answer in stage.answers if answer.player not in scored and not answers), None)
    model = {
        "heading": card.heading,
        "stake": card.stake,
        "armed": shot.view.armed,
        "origin": origin and origin.within(area),
        "guest": guest and {"name": guest.name, "badge": answer_mark(guest), "box": foot.within(area)},
        "body": _body(shot, card, body.within(area), brief=feature is not None),
    }
    line = foot.inset(270 if guest else 0 if stage.result else 130, 0)
    strap = None if dice else news(shot, card, line, 0.5, plated=False)
    return {"main": Layer("Card", area, model, (shot.view.game, card.id)), "feature": feature, "strap": strap}


def _body(shot: Shot, card: Card, area: Box, *, brief: bool) -> Layer:
    room = area.within(area)
    media = card.media if card.media and shot.usable(card.media.path) else None
    model: dict[str, Any] = {"text": card.text, "size": 66 if brief else 104, "choices": [], "media": None}
    if media and not card.text and not card.choices:
        model["media"] = {"box": room}
    elif media and media.kind == "audio":
        place, room = room.cut_top(room.height // 3, 16)
        model["media"] = {"box": place}
    elif media:
        place, room = room.cut_left(room.width * (20 if brief else 46 if card.choices else 56) // 100, 40)
        model["media"] = {"box": place}
    if media:
        model["media"] |= {"kind": media.kind, "path": media.path, "playback": shot.view.playback}
    if brief:
        model["text"] = question_in_brief(card)
    elif card.choices:
        is_upright = room.width < 900 and room.height >= 300
        columns = 1 if is_upright and len(card.choices) <= 4 else 3 if len(card.choices) in (3, 5, 6) else 2
        rows = -(-len(card.choices) // columns)
        table, room = room.cut_bottom(min(room.height * 62 // 100, rows * 104), 16)
        boxes = table.grid(len(card.choices), columns, 14)
        correct, mirrored = shot.view.stage.result and shot.view.stage.result.choice, is_right_to_left(card.text)
        model["choices"] = [
            {"letter": letter, "text": text, "chosen": index == correct, "mirrored": mirrored}
            | {"box": box.mirrored(table) if mirrored else box}
            for index, ((letter, text), box) in enumerate(zip(lettered(card.choices), boxes, strict=True))
        ]
    return Layer("Question", area, model | {"room": room}, (card.text, card.choices, media, room))
