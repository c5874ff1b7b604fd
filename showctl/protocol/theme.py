"""How a show is branded. Every log holds one, so a new field needs a default."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Self
from unicodedata import normalize

from msgspec import Meta, Struct, structs

from showctl.protocol.media import ShowFile

COLOUR = "^#[0-9A-Fa-f]{6}$"
Colour = Annotated[str, Meta(pattern=COLOUR)]
Phrase = Annotated[str, Meta(max_length=200)]
FONT_FILES = (".ttf", ".otf")
STYLES = ("studio", "classroom")
PEOPLE_COLOURS = {
    "Sky blue": "#2FA8F5", "Pink": "#F06CB4", "Violet": "#8A55EC", "Orange": "#F57A2A", "Aqua": "#5FE3E8",
    "Silver": "#D5D9E2", "Plum": "#A3238E", "Royal blue": "#2450D8", "Brown": "#8F5B36", "Lilac": "#BFA0FA",
    "Petrol": "#127A94", "Peach": "#FFBE9E",
}  # fmt: skip
"""None is the green of a right answer, the red of a wrong one or the gold of a buzz."""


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

    def paths(self) -> dict[str, str]:
        """The fields that name a file, with its path."""
        fonts = {name: getattr(self, name) for name in ("title_font", "text_font", "hand_font")}
        paths = {name: font for name, font in fonts.items() if font.casefold().endswith(FONT_FILES)}
        return paths | ({"background": self.background} if self.background else {})

    def with_paths(self, paths: dict[str, str]) -> Self:
        """The look with each path replaced. A field whose new path is empty goes back to its default."""
        default = type(self)()
        changes = {name: paths[path] or getattr(default, name) for name, path in self.paths().items()}
        return structs.replace(self, **changes)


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


class ThemeSettings(Struct, frozen=True, kw_only=True):
    """What a theme file may set."""

    currency: Annotated[str, Meta(max_length=30)] = "${amount}"
    wording: dict[str, Phrase] = {}
    """On-screen phrases, and what to show in their place."""
    logo: str = ""
    """The absolute path of a picture."""
    sounds: dict[str, str] = {}
    """Cues, and the absolute paths of the files that replace their sounds. An empty path is silence."""
    studio: Look = Look()
    classroom: ClassroomLook = ClassroomLook()


class Appearance(Struct, frozen=True):
    """How a player or a team is marked on screen."""

    name: str = ""
    """As the show file has it. `View.appearances` says who has it now. One without a name is for a late player."""
    colour: str = ""
    picture: str = ""
    """The absolute path of a photo or a logo."""


def initials(name: str) -> str:
    """`Ana` gives A, `The Lab Rats` LR, and `Table 12` T12. The browser's portrait.js does the same."""
    words = re.findall(r"[^\W_]\S*", normalize("NFC", name))
    if len(words) > 1 and words[0].casefold() == "the":
        del words[0]
    if len(words) > 1 and words[-1].isdecimal():
        words = [words[0], words[-1]]
    return "".join(word[:3] if word.isdecimal() else word[0].upper() for word in words[:2]) or name[:1]


class Theme(ThemeSettings, frozen=True, kw_only=True):
    people: tuple[Appearance, ...] = ()
    files: tuple[ShowFile, ...] = ()
    """The hash and the hint of each file that the other fields name by its path."""

    def look(self, style: str) -> Look:
        return self.classroom if style == "classroom" else self.studio

    def appearance(self, index: int | None) -> Appearance:
        """A blank one for None. For a moment, a display may also have one show's theme and another's view."""
        return self.people[index] if index is not None and index < len(self.people) else Appearance()

    def pictures(self) -> list[str]:
        paths = (self.logo, self.studio.background, self.classroom.background, *(each.picture for each in self.people))
        return [path for path in dict.fromkeys(paths) if path]

    def used_files(self) -> list[ShowFile]:
        described = {file.path: file for file in self.files}
        return [described.get(path, ShowFile(path)) for path in dict.fromkeys(self._paths()) if path]

    def with_files(self, replace: Callable[[ShowFile], ShowFile]) -> "Theme":
        """The theme with each of its files replaced. Where the new path is empty, our own look or sound is used."""
        files = {file.path: replace(file) for file in self.used_files()}
        paths = {"": ""} | {path: file.path for path, file in files.items()}
        return structs.replace(
            self,
            logo=paths[self.logo],
            sounds={cue: paths[path] for cue, path in self.sounds.items() if paths[path] or not path},
            studio=self.studio.with_paths(paths),
            classroom=self.classroom.with_paths(paths),
            people=tuple(structs.replace(each, picture=paths[each.picture]) for each in self.people),
            files=tuple(file for file in files.values() if file.path),
        )

    def _paths(self) -> Iterator[str]:
        yield self.logo
        for look in (self.studio, self.classroom):
            yield from look.paths().values()
        yield from self.sounds.values()
        yield from (each.picture for each in self.people)
