"""The full-screen display."""

from dataclasses import replace

from msgspec import structs

from graphics.layout.boards import board_layer, ladder_layer, standings_layers
from graphics.layout.cards import card_layers
from graphics.layout.crowd_cards import crowd_column, with_leaders_as_scores
from graphics.layout.crowd_slides import with_crowd_slide
from graphics.layout.edges import foot, with_helpers
from graphics.layout.features import answers_layer, dice_layer, featured
from graphics.layout.layers import FRAME, Box, Layer, Layers, Shot
from graphics.layout.overlay import overlay
from graphics.layout.shared import backdrop, opening, rail, timer
from graphics.layout.slides import CELEBRATIONS, slide_layers
from graphics.layout.straps import caption, subtitle_follows
from showctl.protocol.panels import Banner

DIMMED = 0.22
FESTIVE = ("special", "winner")


def programme(shot: Shot) -> Layers:
    shot = with_leaders_as_scores(with_crowd_slide(shot))
    view, stage = shot.view, shot.view.stage
    layers, area = opening(shot)
    if view.slide:
        layers["backdrop"] = backdrop(festive=view.slide.template in CELEBRATIONS)
        return layers | slide_layers(shot, view.slide, area)
    layers["backdrop"] = backdrop(festive=bool(stage.banner and stage.banner.kind in FESTIVE))
    if stage.banner and stage.banner.kind == "standings":
        column, area = crowd_column(shot, area)
        return layers | column | standings_layers(shot, stage.banner, area)
    if not stage.banner and (whole := _full_screen(shot)):
        return layers | whole
    below, area = foot(shot, area, 126 if stage.ladder else 156, 480 if shot.theme.people else 400, with_logo=True)
    column, area = crowd_column(shot, area)
    layers |= below | column
    if stage.ladder and not view.over and not (stage.banner and stage.banner.kind == "titles"):
        side, area = area.cut_right(350, 22)
        layers["ladder"] = ladder_layer(shot, side)
    if stage.tokens or stage.stakes:
        strip, area = area.cut_bottom(80, 18)
        layers["rail"] = rail(shot, strip)
    layers, area = with_helpers(shot, layers, area, beside="ladder" in layers and not column)
    return layers | _centre(shot, area) | {"timer": timer(shot, area.inset(64, 0).cut_bottom(132)[0])}


def _full_screen(shot: Shot) -> Layers:
    """A picture or video that fills the frame, under the overlay's straps. The scores keep off it until a buzz."""
    view, card = shot.view, shot.view.stage.card
    if not (card and (media := card.media) and media.full_screen and media.kind != "audio" and shot.usable(media.path)):
        return {}
    answered = view.stage.result or any(lamp.state in ("won", "tied") for lamp in view.lamps)
    stage = structs.replace(view.stage, scores=view.stage.scores if answered else (), helpers=())
    # The code would cover the picture, and so would the leaders of a crowd that has the game to itself.
    crowd = view.crowd and structs.replace(view.crowd, link="", guests=(), teams=())
    layers = overlay(replace(shot, view=structs.replace(view, stage=stage, crowd=crowd)))
    if not (card.text or card.choices):
        layers["main"] = None
    whole = Layer("FullScreen", FRAME, {"path": media.path, "kind": media.kind}, media)
    return layers | {"board": whole, "picture": None, "logo": None}


def _centre(shot: Shot, area: Box) -> Layers:
    stage = shot.view.stage
    layers: Layers = {}
    prominence = 0.0
    if stage.banner:
        layers["main"] = _banner(shot, stage.banner, area)
        layers["strap"] = caption(shot, area.inset(300, 0).cut_bottom(68)[0], 0.5, plated=True)
        prominence = DIMMED if stage.banner.kind == "category" else 0
    elif stage.card:
        layers = card_layers(shot, stage.card, area)
    elif stage.dice:
        layers["main"] = dice_layer(stage.dice, area.centred(1400, 620), "screen", 56)
        prominence = DIMMED
    elif stage.board:
        prominence = 1
    else:
        layers["main"] = answers_layer(shot, featured(stage.answers), area.centred(area.width, 420)) or _banner(
            shot, Banner("round", stage.heading or shot.view.title, stage.prompt), area
        )
    if stage.board:
        layers["board"] = board_layer(stage, stage.board, area, prominence)
    return layers


def _banner(shot: Shot, banner: Banner, area: Box) -> Layer:
    if banner.kind == "category":
        area = area.centred(1400, 620)
    logo = shot.logo if banner.kind == "titles" else ""
    model = {"kind": banner.kind, "title": banner.title, "subtitle": banner.subtitle, "logo": logo}
    return Layer("Banner", area, model | {"below": subtitle_follows(banner)}, (banner.kind, banner.title))
