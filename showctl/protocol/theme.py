"""How a show is branded. Every log holds one, so a new field needs a default."""

from typing import Annotated

from msgspec import Meta, Struct

COLOUR = "^#[0-9A-Fa-f]{6}$"
Colour = Annotated[str, Meta(pattern=COLOUR)]
Phrase = Annotated[str, Meta(max_length=200)]
FONT_FILES = (".ttf", ".otf")


class Look(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The colours and fonts of one style. These defaults are the studio's."""

    backdrop: Colour = "#050A24"
    glow: Colour = "#2F7BFF"
    """The light that falls on the backdrop."""
    panel: Colour = "#1238B8"
    text: Colour = "#FFFFFF"
    """On the backdrop and on panels."""
    accent: Colour = "#FFC233"
    trim: Colour = "#7FB2FF"
    """Edges and frames."""
    paper: Colour = "#F4F7FF"
    ink: Colour = "#0A1440"
    """On paper and on the accent."""
    right: Colour = "#19B866"
    wrong: Colour = "#E5303F"
    title_font: str = "Barlow Condensed"
    """A family, or the absolute path of a font file."""
    text_font: str = "Barlow"
    hand_font: str = "Kalam"
    background: str = ""
    """The absolute path of a picture that replaces the backdrop."""
    flat: bool = False
    """No lights, textures or gradients."""


class ClassroomLook(Look, frozen=True, kw_only=True):
    backdrop: Colour = "#0B2A33"
    glow: Colour = "#FFD9A0"
    panel: Colour = "#1D4A3C"
    text: Colour = "#FBFAF2"
    accent: Colour = "#FFD23F"
    trim: Colour = "#B67B40"
    paper: Colour = "#FFFAEA"
    ink: Colour = "#1C2A4A"
    right: Colour = "#23A559"
    wrong: Colour = "#E0413A"
    title_font: str = "Fredoka"
    text_font: str = "Fredoka"


class Theme(Struct, frozen=True, kw_only=True):
    currency: Annotated[str, Meta(max_length=30)] = "${amount}"
    wording: dict[str, Phrase] = {}
    """On-screen phrases, and what to show in their place."""
    logo: str = ""
    """The absolute path of a picture."""
    sounds: dict[str, str] = {}
    """Cues, and the absolute paths of the files that replace their sounds. An empty path is silence."""
    studio: Look = Look()
    classroom: ClassroomLook = ClassroomLook()

    def look(self, style: str) -> Look:
        return self.classroom if style == "classroom" else self.studio
