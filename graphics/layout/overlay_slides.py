"""A slide over a camera: its title in a strap, under its rows, its longer text and its pictures."""

from math import ceil

from graphics.layout.crowd_slides import crowd_body, crowd_slide
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.slide_rows import MAX_PER_COLUMN, ROWS_PER_PAGE, rows_layer
from graphics.layout.slides import is_brief, paragraph, pictures_layer, slide_words, usable_pictures
from graphics.layout.straps import title_strap
from showctl.protocol.slides import Slide

TAB_CHARACTERS = 60
"""A longer text has a panel. The browser overlay's slides.js has the same."""
ROW_PITCH = 84


def overlay_slide(shot: Shot, slide: Slide, area: Box) -> Layers:
    if slide.kind == "clear":
        return {}
    title, text = slide_words(shot, slide)
    brief, layers = is_brief(text, TAB_CHARACTERS), Layers()
    if brief and not title:
        title, text = text, ""
    if title or slide.ends is not None:
        strip, area = area.cut_bottom(176, 16)
        layers["main"] = title_strap(
            strip.cut_left(1400)[0],
            title or shot.view.title,
            text if brief else "",
            below=slide.kind == "own",
            ends=slide.ends,
            over=shot.say("Starting soon"),
        )
    area = area.cut_bottom(600)[0]
    if crowd_slide(shot.view):
        return layers | crowd_body(shot, slide, area, over_camera=True)
    if pictures := usable_pictures(shot, slide):
        side, area = area.cut_right(560, 24)
        layers["picture"] = pictures_layer(slide, pictures, side.cut_bottom(340)[0], align=1)
    area = area.cut_left(min(1400, area.width))[0]
    if slide.rows:
        count = min(len(slide.rows), ROWS_PER_PAGE)
        depth = count if count <= MAX_PER_COLUMN else ceil(count / 2)
        table, area = area.cut_bottom(min(depth * ROW_PITCH - 12, 492 if brief else 380), 16)
        if slide.template == "players" and count <= MAX_PER_COLUMN:
            table = table.cut_left(700)[0]
        layers["feature"] = rows_layer(shot, slide, table, compact=True)
    if not brief:
        panel = area.cut_bottom(min(area.height, 130 + 52 * (text.count("\n") + len(text) // 60)))[0]
        layers["board"] = Layer("Surface", panel, {"kind": "stake"}, "stake")
        layers["strap"] = Layer("Lettering", panel, {"words": paragraph(text, panel.within(panel).inset(32, 20), 48)})
    return layers
