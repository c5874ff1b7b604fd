"""Guesses what a display will show next, from nothing but the view that it already has."""

from collections.abc import Iterator

from msgspec import structs

from showctl.protocol.panels import Banner, Card
from showctl.protocol.views import Slide, View

BLANK_CARD = Card("", "", "")
BLANK_BANNERS = (Banner("round", ""), Banner("category", ""), Banner("special", ""))
STYLES = ("studio", "classroom")


def has_video(view: View) -> bool:
    return view.clip is not None and view.clip.kind == "video"


def likely_views(view: View) -> Iterator[View]:
    """The likeliest first. A question or a banner is blank: its large plates are what take long to paint."""
    game = structs.replace(view, slide=None)
    if view.next_slide:
        yield structs.replace(view, slide=view.next_slide)
    if view.slide:
        yield game
    if has_video(view):
        return
    if view.phase == "interval":
        yield from (structs.replace(view, style=style) for style in STYLES if style != view.style)
    elif not (view.over or view.slide):
        bare = structs.replace(view.stage, banner=None, card=None, result=None, answers=(), dice=None)
        yield structs.replace(game, stage=structs.replace(bare, card=BLANK_CARD), timer=None)
        for banner in BLANK_BANNERS:
            yield structs.replace(game, stage=structs.replace(bare, banner=banner), timer=None)
    if not view.slide:
        yield structs.replace(view, slide=Slide("holding"))
