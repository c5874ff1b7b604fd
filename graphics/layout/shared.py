"""Layers that more than one kind of output has."""

from graphics.layout.layers import FRAME, TITLE_SAFE, Box, Layer, Layers, Shot
from showctl.protocol.panels import Card


def backdrop(*, festive: bool) -> Layer:
    return Layer("Backdrop", FRAME, {"festive": festive})


def opening(shot: Shot) -> tuple[Layers, Box]:
    """The rehearsal mark, if there is one, and the room that it leaves."""
    if not shot.view.rehearsal:
        return {}, TITLE_SAFE
    strip, rest = TITLE_SAFE.cut_top(44, 12)
    return {"mark": Layer("Mark", strip.centred(560, 44), {"text": shot.say("Rehearsal")})}, rest


def picture(shot: Shot, card: Card, box: Box, align: float) -> Layer | None:
    """The question's picture by itself. `align` runs from 0 at the top left of the box to 1 at the bottom right."""
    media = card.media
    if media is None or media.kind != "picture" or not shot.usable(media.path):
        return None
    return Layer("Inset", box, {"path": media.path, "align": align}, media.path)


def timer(shot: Shot, box: Box, scene: str = "Countdown") -> Layer | None:
    running = shot.view.timer
    if running is None:
        return None
    return Layer(scene, box, {"seconds": running.seconds, "left": running.left, "since": running.since})


def rail(shot: Shot, box: Box) -> Layer | None:
    stage = shot.view.stage
    left, right = box.cut_left(box.width * 44 // 100, 24) if stage.tokens else (box, box)
    tokens = [
        {"label": token.label, "state": token.state, "holder": token.holder, "box": place.within(box)}
        for token, place in zip(stage.tokens, left.grid(len(stage.tokens), len(stage.tokens), 16, 220), strict=True)
    ]
    stakes = [
        {"label": fact.label, "text": fact.text, "box": place.within(box)}
        for fact, place in zip(stage.stakes, right.grid(len(stage.stakes), len(stage.stakes), 12, 300), strict=True)
    ]
    return Layer("Rail", box, {"tokens": tokens, "stakes": stakes}, len(tokens)) if tokens or stakes else None
