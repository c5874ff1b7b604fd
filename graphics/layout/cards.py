"""The open question, and what is laid over it."""

from typing import Any

from graphics.layout.boards import cell_box
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.shared import answer_mark, buzz, caption, featured, lettered, question_in_brief, response, slate
from showctl.protocol.panels import Card, Dice


def card_layers(shot: Shot, card: Card, area: Box) -> Layers:
    stage = shot.view.stage
    foot, body = area.inset(64, 0).cut_top(130)[1].cut_bottom(46)[1].cut_bottom(90, 16)
    answers = featured(stage.answers)
    feature = None
    dice = None if card.revealed else stage.dice
    if dice:
        place, body = Box(body.x, body.y, body.width, body.height + 106).cut_bottom(body.height * 3 // 4, 14)
        feature = dice_layer(dice, place.inset(130, 0), framed=False)
    elif answers:
        place, body = body.cut_bottom(body.height * 58 // 100, 24)
        feature = answers_layer(shot, place)
    origin = cell_box(stage.board, area, card.cell)
    scored = {score.player for score in stage.scores}
    guest = next((answer for answer in stage.answers if answer.player not in scored and not answers), None)
    model = {
        "heading": card.heading,
        # The response has taken the caption's place at the foot.
        "headline": stage.prompt if card.revealed and not shot.view.lamps else "",
        "stake": card.stake,
        "armed": shot.view.armed,
        "origin": origin and origin.within(area),
        "guest": guest and {"name": guest.name, "badge": answer_mark(guest), "box": foot.within(area)},
        "body": _body(shot, card, body.within(area), brief=feature is not None),
    }
    strap = None if dice else _strap(shot, card, foot.centred(foot.width - 260 - 280 * bool(guest), foot.height))
    return {"main": Layer("Card", area, model, (shot.view.game, card.id)), "feature": feature, "strap": strap}


def answers_layer(shot: Shot, area: Box) -> Layer | None:
    answers = featured(shot.view.stage.answers, 4 if area.width > 1400 else 3)
    boxes = area.grid(len(answers), len(answers), 26, 640)
    slates = [slate(shot, answer) | {"box": box.within(area)} for answer, box in zip(answers, boxes, strict=True)]
    return Layer("Answers", area, {"slates": slates}, [answer.player for answer in answers]) if answers else None


def dice_layer(dice: Dice, area: Box, *, framed: bool) -> Layer:
    count = len(dice.rolls)
    title, table = (area.inset(60, 50) if framed else area).cut_top(110 if framed else 52, 10)
    boxes = table.grid(count, count if count <= 6 or not framed else -(-count // 2), 16, 330, 380)
    rolls = [
        {"name": roll.name, "pips": roll.pips or 0, "won": roll.won, "box": box.within(area)}
        for roll, box in zip(dice.rolls, boxes, strict=True)
    ]
    model = {"label": dice.label, "title": title.within(area), "rolls": rolls, "framed": framed}
    return Layer("Dice", area, model, (dice.attempt, count))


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
        model["text"] = question_in_brief(card.text, card.choices)
    elif card.choices:
        columns = 1 if room.width < 900 and len(card.choices) <= 4 else 3 if len(card.choices) in (3, 5, 6) else 2
        rows = -(-len(card.choices) // columns)
        table, room = room.cut_bottom(min(room.height * 62 // 100, rows * 104), 16)
        boxes = table.grid(len(card.choices), columns, 14)
        model["choices"] = [
            {"letter": letter, "text": text, "box": box}
            | {"chosen": card.revealed and card.response.casefold() in (text.casefold(), letter.casefold())}
            for (letter, text), box in zip(lettered(card.choices), boxes, strict=True)
        ]
    return Layer("Question", area, model | {"room": room}, (card.text, card.choices, media, room))


def _strap(shot: Shot, card: Card, box: Box) -> Layer | None:
    """One line at the foot of the card: the response, or else what is happening."""
    news = None if shot.view.lamps else caption(shot, box)
    return response(card, box, 0.5) or news or buzz(shot, box.centred(620, box.height))
