"""A show's theme, in layers: one of ours, a producer's own file, and the show's `[branding]` and `[people]`."""

from collections.abc import Iterator
from copy import deepcopy
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from showctl.content.media.files import MEDIA_KINDS, file_hash, is_file, relative_path
from showctl.content.shows.brand_colours import derived_colours
from showctl.content.shows.shapes import Fault, Keys, faults
from showctl.content.shows.toml_file import MAX_FAULTS, TomlFile
from showctl.content.wording import listed, quoted, suggestion
from showctl.errors import Unusable
from showctl.protocol.media import ShowFile
from showctl.protocol.theme import COLOUR, FONT_FILES, STYLES, Colour, Theme, ThemeSettings

DEFAULT_THEME = "midnight"
PICTURE_FILES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
SOUND_FILES = tuple(dict.fromkeys((".wav", *(ending for ending, kind in MEDIA_KINDS.items() if kind == "audio"))))
SHIPPED = Path(str(files("showctl.config") / "themes"))
Table = dict[str, Any]


class BrandingKeys(ThemeSettings, frozen=True, kw_only=True, forbid_unknown_fields=True):
    main_colour: Colour | None = None
    accent_colour: Colour | None = None


class ThemeKeys(BrandingKeys, frozen=True, kw_only=True):
    based_on: str = DEFAULT_THEME


class PersonKeys(Struct, forbid_unknown_fields=True):
    colour: Colour | None = None
    picture: str = ""


def theme_names() -> list[str]:
    """Our own themes, with the default first."""
    return sorted((path.stem for path in SHIPPED.glob("*.toml")), key=lambda name: (name != DEFAULT_THEME, name))


def load_theme(name_or_path: str | None, logo: str | None, folder: Path) -> Theme:
    """Reads a theme. Paths are relative to `folder`, and `logo` replaces the theme's own. Raises `Unusable`."""
    theme, found = show_theme(name_or_path, logo, {}, {}, folder)
    if found:
        raise Unusable(found[0].message)
    return theme


def show_theme(
    name_or_path: str | None, logo: str | None, branding: Table, people: Table, folder: Path
) -> tuple[Theme, list[Fault]]:
    """The theme of a show with these keys, and their faults. Only what is faulty is left out."""
    found = []
    try:
        keys = _read(_find(name_or_path or DEFAULT_THEME, folder))
    except Unusable as error:
        keys, found = {}, [Fault(("theme",), str(error))]
    own: Table = deepcopy({"branding": branding, "people": people, "logo": logo})
    found += _check_settings(own["branding"], BrandingKeys, folder, ("branding",))
    found += _remove_faulty(own["people"], dict[str, PersonKeys], ("people",))
    for name, person in own["people"].items():
        found += _resolve(person, ("people", name, "picture"), PICTURE_FILES, folder, f"The picture of {quoted(name)}")
    found += _resolve(own, ("logo",), PICTURE_FILES, folder, "The logo")
    keys = _layered(keys, own["branding"]) | ({"logo": own["logo"]} if own.get("logo") else {})
    keys["people"] = [{"name": " ".join(name.split())} | person for name, person in own["people"].items()]
    theme = msgspec.convert(keys, Theme).with_files(
        lambda file: ShowFile(file.path, file_hash(Path(file.path)), relative_path(file.path, folder.absolute()))
    )
    return theme, found


def _find(name: str, folder: Path) -> Path:
    if name.casefold() in theme_names():
        return SHIPPED / f"{name.casefold()}.toml"
    if not Path(name).suffix:
        raise Unusable(f"There is no theme {quoted(name)}. {suggestion(name, theme_names())} Or name a .toml file.")
    return folder / name.replace("\\", "/")


def _read(path: Path) -> Table:
    file = TomlFile(path)
    keys = file.data
    if found := _check_settings(keys, ThemeKeys, path.parent, ()):
        raise Unusable("\n".join(f"{file.place(*place)}: {message}" for place, message in found[:MAX_FAULTS]))
    base = keys.pop("based_on", DEFAULT_THEME).casefold()
    if base not in theme_names():
        raise Unusable(f"{file.place('based_on')}: there is no theme {quoted(base)}. {suggestion(base, theme_names())}")
    return _layered({} if base == DEFAULT_THEME else _read(SHIPPED / f"{base}.toml"), keys)


def _layered(under: Table, keys: Table) -> Table:
    """`keys` on top of `under`. A colour that a style names wins over one that is derived in the same layer."""
    main, accent = keys.pop("main_colour", None), keys.pop("accent_colour", None)
    if main or accent:
        theme = msgspec.convert(under, Theme)
        under = _layered(under, {style: derived_colours(theme.look(style), style, main, accent) for style in STYLES})
    return under | {key: under.get(key, {}) | item if isinstance(item, dict) else item for key, item in keys.items()}


def _check_settings(keys: Table, shape: type, folder: Path, place: Keys) -> list[Fault]:
    """Makes each path absolute, and removes each key that has a fault."""
    found = _remove_faulty(keys, shape, place)
    if "{amount}" not in keys.get("currency", "{amount}"):
        found.append(Fault((*place, "currency"), '`currency` needs {amount} in it, as in "{amount} pts".'))
        del keys["currency"]
    found += _resolve(keys, (*place, "logo"), PICTURE_FILES, folder)
    for cue in list(keys.get("sounds", {})):
        found += _resolve(keys["sounds"], (*place, "sounds", cue), SOUND_FILES, folder)
    for style in STYLES:
        look = keys.get(style, {})
        found += _resolve(look, (*place, style, "background"), PICTURE_FILES, folder)
        for key in list(look):
            if key.endswith("_font") and look[key].casefold().endswith(FONT_FILES):
                found += _resolve(look, (*place, style, key), FONT_FILES, folder)
    return found


def _remove_faulty(keys: Table, shape: Any, place: Keys) -> list[Fault]:
    found = []
    for (*tables, key), message in faults(keys, shape):
        table = keys
        for name in tables:
            table = table[str(name)]
        table.pop(str(key), None)
        plain = message.replace(f"text in quotes that matches {COLOUR}", 'a colour, as "#RRGGBB"')
        found.append(Fault((*place, *tables, key), plain))
    return found


def _resolve(table: Table, place: Keys, kinds: tuple[str, ...], folder: Path, what: str = "") -> Iterator[Fault]:
    """Makes the path under the last of these keys absolute, or else removes it."""
    key = str(place[-1])
    if not (name := table.get(key)):
        return
    path, what = (folder / name.replace("\\", "/")).absolute(), what or f"`{key}`"
    del table[key]
    if path.suffix.casefold() not in kinds:
        yield Fault(place, f"{what} must be a {listed(kinds, 'or')} file, not {quoted(name)}.")
    elif not is_file(path):
        yield Fault(place, f"{what} names {path}, and there is no such file. Check its name and folder.")
    else:
        table[key] = str(path)
