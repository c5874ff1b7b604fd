"""Derives a style's colours from a brand's two. Hues are kept, and lightness changes only as far as reading needs."""

from colorsys import hls_to_rgb, rgb_to_hls

from showctl.protocol.theme import Look

MIN_CONTRAST, MIN_FLAT_CONTRAST = 4.5, 7
"""WCAG's levels AA and AAA, which every pair of words and ground keeps."""
MIN_LINE_CONTRAST = 3
PANEL_LUMINANCE = (0.02, 0.08)
CHALKBOARD_SATURATION = 0.5


def luminance(colour: str) -> float:
    red, green, blue = (part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in _parts(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def derived_colours(look: Look, style: str, main: str | None, accent: str | None) -> dict[str, str]:
    """The keys of `look` that change. A colour that is not given is the look's own."""
    contrast = MIN_FLAT_CONTRAST if look.flat else MIN_CONTRAST
    accent, panel = accent or look.accent, main or look.panel
    if style == "classroom":
        panel = _muted(panel, CHALKBOARD_SATURATION)
    # The panel gives way first, since a darker panel is still the brand's colour and a paler accent soon is not.
    darkest, lightest = PANEL_LUMINANCE
    readable = (luminance(accent) + 0.05) / contrast - 0.05
    panel = _at_most(panel, min(lightest, max(darkest, readable)))
    ink = _at_most(panel, 0.012) if main and not look.flat else look.ink
    accent = _at_least(accent, contrast * (max(luminance(panel), luminance(ink)) + 0.05) - 0.05)
    colours = {"panel": panel, "accent": accent, "ink": ink}
    if main is None or look.flat:
        return colours
    if style == "classroom":
        return colours | {"backdrop": _at_most(panel, 0.018)}
    glow = _at_most(_at_least(main, 0.16), 0.22)
    return colours | {"backdrop": _at_most(main, 0.004), "glow": glow, "trim": _at_least(main, 0.42)}


def visible_on(colour: str, ground: str) -> str:
    """The colour, made lighter or darker only as far as a line in it needs to be seen on `ground`."""
    base = luminance(ground) + 0.05
    if base * MIN_LINE_CONTRAST < 1:
        return _at_least(colour, base * MIN_LINE_CONTRAST - 0.05)
    return _at_most(colour, base / MIN_LINE_CONTRAST - 0.05)


def _parts(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]


def _from_hls(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(255 * part) for part in hls_to_rgb(hue, lightness, saturation)).hex().upper()


def _muted(colour: str, max_saturation: float) -> str:
    hue, lightness, saturation = rgb_to_hls(*_parts(colour))
    return _from_hls(hue, lightness, min(saturation, max_saturation))


def _shades(colour: str, end: float) -> list[str]:
    """From the colour to black, at an `end` of 0, or to white, at 1."""
    hue, lightness, saturation = rgb_to_hls(*_parts(colour))
    return [colour, *(_from_hls(hue, lightness + (end - lightness) * step / 100, saturation) for step in range(1, 101))]


def _at_most(colour: str, limit: float) -> str:
    return next(shade for shade in _shades(colour, 0) if luminance(shade) <= limit)


def _at_least(colour: str, limit: float) -> str:
    return next((shade for shade in _shades(colour, 1) if luminance(shade) >= limit), "#FFFFFF")
