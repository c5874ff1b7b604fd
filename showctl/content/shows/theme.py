"""Theme files: one of ours by name, or a producer's own on top of one of ours."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from showctl.content.media.files import file_hash, relative_path
from showctl.content.shows.toml_file import TomlFile
from showctl.content.wording import listed, quoted, suggestion
from showctl.errors import Unusable
from showctl.protocol.media import ShowFile
from showctl.protocol.theme import COLOUR, FONT_FILES, Theme, ThemeSettings

DEFAULT_THEME = "midnight"
PICTURE_FILES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
SOUND_FILES = (".wav", ".mp3", ".m4a", ".ogg", ".flac")
SHIPPED = Path(str(files("showctl.config") / "themes"))


class ThemeKeys(ThemeSettings, frozen=True, kw_only=True, forbid_unknown_fields=True):
    based_on: str = DEFAULT_THEME


def theme_names() -> list[str]:
    """Our own themes, with the default first."""
    return sorted((path.stem for path in SHIPPED.glob("*.toml")), key=lambda name: (name != DEFAULT_THEME, name))


def load_theme(name_or_path: str | None, logo: str | None, folder: Path) -> Theme:
    """Reads a theme. Paths are relative to `folder`, and `logo` replaces the theme's own. Raises `Unusable`."""
    keys = _read(_find(name_or_path or DEFAULT_THEME, folder))
    if logo:
        keys["logo"] = _existing(folder, logo, PICTURE_FILES, "The logo")
    return msgspec.convert(keys, Theme).with_files(
        lambda file: ShowFile(file.path, file_hash(Path(file.path)), relative_path(file.path, folder.absolute()))
    )


def _find(name: str, folder: Path) -> Path:
    if name.casefold() in theme_names():
        return SHIPPED / f"{name.casefold()}.toml"
    if not Path(name).suffix:
        raise Unusable(f"There is no theme {quoted(name)}. {suggestion(name, theme_names())} Or name a .toml file.")
    return folder / name.replace("\\", "/")


def _read(path: Path) -> dict[str, Any]:
    file = TomlFile(path)
    if faults := file.faults(file.data, ThemeKeys):
        raise Unusable("\n".join(faults).replace(f"text in quotes that matches {COLOUR}", 'a colour, as "#RRGGBB"'))
    keys = _with_files(file)
    if "{amount}" not in keys.get("currency", "{amount}"):
        raise Unusable(f'{file.place("currency")}: `currency` needs {{amount}} in it, as in "{{amount}} pts".')
    base = keys.pop("based_on", DEFAULT_THEME).casefold()
    if base not in theme_names():
        raise Unusable(f"{file.place('based_on')}: there is no theme {quoted(base)}. {suggestion(base, theme_names())}")
    under = {} if base == DEFAULT_THEME else _read(SHIPPED / f"{base}.toml")
    return under | {key: under.get(key, {}) | item if isinstance(item, dict) else item for key, item in keys.items()}


def _with_files(file: TomlFile) -> dict[str, Any]:
    """The file's keys, with each path made absolute."""
    keys = file.data

    def resolve(table: dict[str, Any], kinds: tuple[str, ...], *place: str) -> None:
        if name := table.get(place[-1]):
            table[place[-1]] = _existing(file.path.parent, name, kinds, f"{file.place(*place)}: `{place[-1]}`")

    resolve(keys, PICTURE_FILES, "logo")
    for cue in keys.get("sounds", {}):
        resolve(keys["sounds"], SOUND_FILES, "sounds", cue)
    for style in ("studio", "classroom"):
        look = keys.get(style, {})
        resolve(look, PICTURE_FILES, style, "background")
        for key in look:
            if key.endswith("_font") and look[key].casefold().endswith(FONT_FILES):
                resolve(look, FONT_FILES, style, key)
    return keys


def _existing(folder: Path, name: str, kinds: tuple[str, ...], what: str) -> str:
    path = (folder / name.replace("\\", "/")).absolute()
    if path.suffix.casefold() not in kinds:
        raise Unusable(f"{what} must be a {listed(kinds, 'or')} file, not {quoted(name)}.")
    if not path.is_file():
        raise Unusable(f"{what} names {path}, and there is no such file. Check its name and folder.")
    return str(path)
