"""The top and the foot of the frame, which the scores, the helpers and the rail share with the client's logo."""

from graphics.layout.branding import beside_logo
from graphics.layout.features import MAX_PER_ROW, featured
from graphics.layout.layers import Box, Layers, Shot
from graphics.layout.people import helpers_layer, helpers_width
from graphics.layout.scores import MAX_PODS_PER_ROW, bar_height, score_bar
from graphics.layout.shared import rail

MIN_POD_WIDTH, GAP = 350, 20
"""Of a pod that stands beside the helpers."""
HELPERS_HEIGHT = 76
"""Where they have a row of their own."""
MAX_HELPERS_PER_COLUMN = 8
RAIL_WIDTH, RAIL_HEIGHT, LOGO_HEIGHT = 1360, 76, 104


def head(shot: Shot, area: Box) -> tuple[Layers, Box]:
    """An overlay's rail and logo, and the room below them."""
    strip = area.cut_top(LOGO_HEIGHT)[0]
    logo, beside = beside_logo(shot, strip, 344)
    line = (strip if beside.width >= (strip.width + RAIL_WIDTH) // 2 else beside).cut_top(RAIL_HEIGHT)[0]
    layers: Layers = {
        "logo": logo,
        "rail": None if shot.view.slide else rail(shot, line.centred(RAIL_WIDTH, RAIL_HEIGHT)),
    }
    return layers, area.cut_top(LOGO_HEIGHT if logo else RAIL_HEIGHT, 14)[1] if logo or layers["rail"] else area


def foot(shot: Shot, area: Box, height: int, widest: int, *, with_logo: bool) -> tuple[Layers, Box]:
    """Its layers, and the room above them. `height` is that of one row of pods, and `widest` the width of one."""
    stage = shot.view.stage
    layers: Layers = {}
    count, helpers = len(stage.scores), stage.helpers
    if count or (with_logo and shot.logo):
        bar, area = area.cut_bottom(bar_height(stage, height), GAP if with_logo else 18)
        rest = bar
        if with_logo:
            across = count if count <= MAX_PODS_PER_ROW else -(-count // 2)
            layers["logo"], rest = beside_logo(shot, bar, 400 if across <= 4 else 290)
        pods = count * (MIN_POD_WIDTH + GAP)
        if helpers and count and pods + helpers_width(len(helpers)) <= rest.width:
            width = min(helpers_width(len(helpers), 190), rest.width - pods)
            both = rest.centred(count * (widest + GAP) + width, rest.height)
            side, rest = both.cut_right(width, GAP)
            layers["helpers"] = helpers_layer(shot, helpers, side, len(helpers))
        elif (centred := bar.inset(bar.width - rest.width, 0)).width >= count * (MIN_POD_WIDTH + GAP):
            rest = centred
        layers["scores"] = score_bar(shot, rest, widest)
    return layers, area


def with_helpers(shot: Shot, layers: Layers, area: Box, *, beside: bool) -> tuple[Layers, Box]:
    """Gives helpers who had no room in the foot a row above it, or else columns at the left."""
    helpers = shot.view.stage.helpers
    if not helpers or "helpers" in layers:
        return layers, area
    if beside:
        columns = -(-len(helpers) // MAX_HELPERS_PER_COLUMN)
        place, area = area.cut_left(240 if columns == 1 else helpers_width(columns), GAP)
    elif len(featured(shot.view.stage.answers)) > MAX_PER_ROW:
        # They are on the slates, which need the room.
        return layers, area
    else:
        columns = len(helpers)
        place, area = area.cut_bottom(HELPERS_HEIGHT, 14)
    return layers | {"helpers": helpers_layer(shot, helpers, place, columns, 340, 100)}, area
