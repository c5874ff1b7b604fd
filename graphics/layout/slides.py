"""What covers the game on the programme and the stage monitor: a sign, a page, or a picture that fills the frame."""

from graphics.direction import is_right_to_left
from graphics.layout.branding import logo_layer
from graphics.layout.crowd_cards import crowd_column
from graphics.layout.crowd_slides import crowd_body, crowd_slide
from graphics.layout.layers import FRAME, Box, Layer, Layers, Shot
from graphics.layout.lettering import Words, in_turn, words
from graphics.layout.slide_rows import rows_layer
from showctl.protocol.slides import Slide

SIGN_CHARACTERS = 120
"""A longer text needs a page."""
HEADER_HEIGHT = 130
CELEBRATIONS = ("winners", "podium")
MAX_LINES = 20
"""More would be too small to read, so they run on. The browser overlay's slides.js has the same."""


def slide_layers(shot: Shot, slide: Slide, area: Box, *, on_set: bool = False) -> Layers:
    """A monitor `on_set` plays no video, and has no lights round its sign."""
    if slide.kind == "clear":
        return {}
    pictures = usable_pictures(shot, slide)
    if not on_set and (whole := _full_screen(shot, slide, pictures, area)):
        return whole
    column, area = crowd_column(shot, area, on_set=on_set)
    return column | _worded(shot, slide, pictures, area, on_set=on_set)


def _worded(shot: Shot, slide: Slide, pictures: list[str], area: Box, *, on_set: bool) -> Layers:
    title, text = slide_words(shot, slide)
    has_body = pictures or slide.rows or (slide.template == "sponsors" and text) or crowd_slide(shot.view)
    if has_body or not is_brief(text, SIGN_CHARACTERS):
        # Only the studio's burst is light alone, with no frame for the title to fall outside.
        in_studio = shot.view.style != "classroom" and not shot.theme.studio.flat and not on_set
        burst = in_studio and slide.template in CELEBRATIONS
        plate = _plate("burst", area.cut_top(HEADER_HEIGHT + 70)[1]) if burst else _plate("screen", area)
        return _page(shot, slide, pictures, area) | {"board": plate}
    return _sign(shot, slide, *((title, text) if title else (text, "")), area, "screen" if on_set else "sign")


def slide_words(shot: Shot, slide: Slide) -> tuple[str, str]:
    """The title and the text. A slide that has nothing to show has the show's title."""
    if slide.kind != "own":
        return slide.title or shot.view.title, shot.say("Back shortly" if slide.kind == "break" else "Stand by")
    if slide.title or slide.text or usable_pictures(shot, slide):
        return slide.title, slide.text
    return shot.view.title, ""


def is_brief(text: str, characters: int) -> bool:
    return len(text) <= characters and "\n" not in text


def usable_pictures(shot: Shot, slide: Slide) -> list[str]:
    return [each.path for each in slide.media if each.kind == "picture" and shot.usable(each.path)]


def pictures_layer(slide: Slide, pictures: list[str], area: Box, align: float = 0.5) -> Layer | None:
    room = area.within(area)
    if slide.template == "sponsors":
        turns = [Layer("Sponsor", room, {"path": path, "name": "", "align": align}, path) for path in pictures]
    else:
        turns = [Layer("Inset", room, {"path": path, "align": align}, path) for path in pictures]
    return in_turn(slide, area, turns)


def paragraph(text: str, box: Box, size: int, *, align: float | None = None) -> list[Words]:
    """A long text starts at the margin, and a few lines are centred."""
    if text.count("\n") >= MAX_LINES:
        text = " · ".join(filter(None, text.split("\n")))
    if align is None or is_right_to_left(text):
        align = 0.5 if len(text) <= 2 * SIGN_CHARACTERS or is_right_to_left(text) else 0
    return words(text, box, size, face="text", align=align, emphasis="raised", whole=True)


def _full_screen(shot: Shot, slide: Slide, pictures: list[str], area: Box) -> Layers:
    """A video, or pictures that have no words. A video that has ended gives way to its slide's words."""
    has_words, playback = bool(slide.title or slide.text), shot.view.playback
    if slide.video and shot.usable(slide.video.path) and not (has_words and playback and playback.finished):
        turns = [Layer("FullScreen", FRAME, {"path": slide.video.path, "kind": "video"}, slide.video.path)]
    elif pictures and not has_words:
        turns = [Layer("FullScreen", FRAME, {"path": path, "kind": "picture"}, path) for path in pictures]
    else:
        return {}
    return {
        "picture": in_turn(slide, FRAME, turns),
        "timer": _clock(shot, slide, area.cut_bottom(110)[0].cut_right(320)[0], plated=True),
        "logo": logo_layer(shot, area.cut_top(110)[0].cut_right(300)[0]),
    }


def _sign(shot: Shot, slide: Slide, title: str, text: str, area: Box, plate: str) -> Layers:
    area = area.inset(0, 20)
    room = area.inset(240, area.height * 13 // 100)
    height, layers = room.height, Layers()
    top, below = room.cut_top(height * 25 // 100, 14)
    if logo := logo_layer(shot, top.inset(260, 0), 0.5, over_dark=True):
        layers["logo"], room = logo, below
    if slide.ends is not None:
        foot, room = room.cut_bottom(height * 27 // 100, 4)
        layers["timer"] = _clock(shot, slide, foot.inset(60, 0), plated=False)
    caption: list[Words] = []
    if text:
        line, room = room.cut_bottom(height * (14 if len(text) <= 40 else 19) // 100, 10)
        until = slide.ends if slide.kind == "break" else None
        caption = words(text, line.inset(40, 0), 80, face="label", emphasis="raised", whole=True, until=until)
    heading = words(title, room, 190 if slide.ends is not None else 270, colour="accent", emphasis="hero", whole=True)
    return layers | {"board": _plate(plate, area), "main": _lettering(slide, heading + caption)}


def _page(shot: Shot, slide: Slide, pictures: list[str], area: Box) -> Layers:
    title, text = slide_words(shot, slide)
    layers: Layers = {}
    body, texts = area.inset(76, 56), list[Words]()
    if title or shot.logo or slide.ends is not None:
        header, body = body.cut_top(HEADER_HEIGHT, 44)
        layers["rail"] = Layer("Rule", Box(body.x, body.y - 28, body.width, 4), {})
        if logo := logo_layer(shot, header.cut_right(380)[0], over_dark=slide.template not in CELEBRATIONS):
            layers["logo"], header = logo, header.cut_right(logo.box.width, 90)[1]
        if slide.ends is not None:
            corner, header = header.cut_right(280, 30)
            layers["timer"] = _clock(shot, slide, corner.inset(0, 14), plated=True)
        texts += words(title, header, 116, colour="accent", emphasis="hero", align=0, whole=True)
    if crowd_slide(shot.view):
        if text:
            foot, body = body.cut_bottom(56 if is_brief(text, SIGN_CHARACTERS) else 130, 12)
            texts += paragraph(text, foot, 44)
        return layers | crowd_body(shot, slide, body) | {"main": _lettering(slide, texts)}
    if slide.template == "sponsors" and not pictures:
        layers["picture"], text = _sponsors_by_name(slide, body.centred(1240, 520)), ""
    elif pictures and (slide.rows or (text and slide.template != "sponsors")):
        side, body = body.cut_left(body.width * (36 if slide.rows else 50) // 100, 48)
        layers["picture"] = pictures_layer(slide, pictures, side)
    if slide.rows or (pictures and slide.template == "sponsors"):
        if text:
            foot, body = body.cut_bottom(64 if is_brief(text, SIGN_CHARACTERS) else body.height * 2 // 5, 18)
            texts += paragraph(text, foot, 48)
        layers["feature"] = rows_layer(shot, slide, body)
    else:
        texts += paragraph(text, body, 80 if pictures else 104, align=0 if pictures else None)
    if pictures and "picture" not in layers:
        layers["picture"] = pictures_layer(slide, pictures, body.centred(1400, 560) if slide.template else body)
    if slide.template == "winners" and any(row.people for row in slide.rows):
        layers["strap"] = Layer("Celebration", area, {}, slide.name)
    return layers | {"main": _lettering(slide, texts)}


def _sponsors_by_name(slide: Slide, area: Box) -> Layer | None:
    names = filter(None, map(str.strip, slide.text.splitlines()))
    return in_turn(
        slide,
        area,
        [Layer("Sponsor", area.within(area), {"path": "", "name": each, "align": 0.5}, each) for each in names],
    )


def _plate(kind: str, area: Box) -> Layer:
    """It stays up from one slide to the next."""
    return Layer("Surface", area, {"kind": kind}, kind)


def _lettering(slide: Slide, texts: list[Words]) -> Layer:
    return Layer("Lettering", FRAME, {"words": texts}, (slide.kind, slide.name, [each["box"] for each in texts]))


def _clock(shot: Shot, slide: Slide, box: Box, *, plated: bool) -> Layer | None:
    model = {"ends": slide.ends, "over": shot.say("Starting soon"), "plated": plated}
    return None if slide.ends is None else Layer("SlideClock", box, model)
