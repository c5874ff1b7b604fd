"""The fields of the Branding page."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from platformdirs import user_documents_path
from PySide6.QtGui import QFontDatabase

from consoles.launcher.branding.colour_field import colour_field
from consoles.launcher.branding.sound_field import SoundMenu
from consoles.launcher.branding.theme_choice import ThemeChoice
from consoles.launcher.branding.wording_fields import WordingFields
from consoles.launcher.draft import typed
from consoles.launcher.editor import Editor
from consoles.launcher.media import MediaField
from consoles.launcher.options import parsed_field
from consoles.launcher.widgets import (
    FieldMessage,
    Fold,
    Menu,
    choose_file,
    field,
    panel,
    paragraph,
    push_button,
)
from consoles.layouts import Item, row
from graphics.sound import THINK
from graphics.sound.stings import COMPOSITIONS
from showctl.errors import Unusable
from showctl.offline import GamePreview, add_font, cues, phrases, theme_names, unfinished_game
from showctl.protocol.panels import Media
from showctl.protocol.theme import FONT_FILES, STYLES

FONTS = ("Barlow", "Barlow Condensed", "Bitter", "Fredoka", "Kalam", "Atkinson Hyperlegible")
CURRENCIES = {
    "${amount}": "Dollars: $200",
    "£{amount}": "Pounds: £200",
    "€{amount}": "Euros: €200",
    "{amount} €": "Euros: 200 €",
    "{amount} pts": "Points: 200 pts",
    "{amount}": "Numbers alone: 200",
}
OTHER = ...


class BrandingFields(Editor):
    def panels(self) -> Iterator[Item]:
        draft = self.draft
        draft.load()
        self._own = own = typed(draft.keys, "branding", dict)
        preview = GamePreview(unfinished_game(draft.path, 0))
        board, theme = preview.scene("board"), typed(draft.keys, "theme", str) or theme_names()[0]
        themes = ThemeChoice(theme.casefold(), board, self._set_theme)
        of_own = (
            [] if theme.casefold() in theme_names() else [paragraph(f"This show has its own theme, {theme}.", "dim")]
        )
        yield panel("Theme", themes, FieldMessage(themes, "theme"), *of_own)
        look = preview.theme.look(board.style)
        yield panel(
            "Your brand",
            self._picture("Logo", "logo", typed(draft.keys, "logo", str), lambda path: draft.set("logo", path)),
            self._colour("Main colour", "main_colour", look.panel),
            self._colour("Accent colour", "accent_colour", look.accent),
            paragraph(
                "Both games take their colours from these two, made darker or lighter if reading needs it.", "dim"
            ),
            self._picture(
                "Background", "branding.background", self._styled("background"), partial(self._set_styled, "background")
            ),
            self._font("Titles", "title_font"),
            self._font("Questions", "text_font"),
            *self._currency(preview.theme.currency),
        )
        wording = {key: text for key, text in typed(own, "wording", dict).items() if isinstance(text, str)}
        groups = [*draft.format_names, *(["crowd"] if "crowd" in draft.keys else [])]
        yield panel("On-air wording", WordingFields(phrases(groups), wording, partial(self._set, "wording")))
        yield panel("", Fold("Sounds", *self._sounds(), is_open=bool(own.get("sounds"))))
        yield row(None, push_button("Use a theme file…", self._choose_theme, tone="quiet"))

    def _set(self, *path_and_value: str | None) -> None:
        *path, value = path_and_value
        self.save(lambda: self.draft.set_branding({tuple(map(str, path)): value}))

    def _styled(self, key: str) -> str:
        return next(filter(None, (typed(typed(self._own, style, dict), key, str) for style in STYLES)), "")

    def _set_styled(self, key: str, value: str | None) -> None:
        self.draft.set_branding({(style, key): value for style in STYLES})

    def _set_theme(self, name: str) -> None:
        self.save(lambda: self.draft.set("theme", name), rebuild=True)

    def _choose_theme(self) -> None:
        if path := choose_file(self, "Choose a theme", self.draft.folder, "Themes (*.toml)"):
            self._set_theme(self.draft.relative(path))

    def _colour(self, title: str, key: str, usual: str) -> Item:
        return colour_field(title, f"branding.{key}", typed(self._own, key, str), usual, partial(self._set, key))

    def _picture(self, title: str, key: str, path: str, change: Callable[[str | None], object]) -> Item:
        picture = MediaField(self.draft.folder, self.tasks, ("picture",), trim=False, layout=False)
        picture.set_media(Media(str(self.draft.folder / path), "picture", hint=path) if path else None)
        picture.changed.connect(lambda media: self.save(lambda: change(media and media.hint)))
        return field(title, picture, key=key)

    def _font(self, title: str, key: str) -> Item:
        def chosen(value: object) -> None:
            if value is not OTHER:
                self.save(lambda: self._set_styled(key, str(value) or None))
            else:
                kinds = f"Fonts ({' '.join(f'*{ending}' for ending in FONT_FILES)})"
                file = choose_file(self, "Choose a font", user_documents_path(), kinds)
                self.save(lambda: self._set_styled(key, self._add_font(file)) if file else None, rebuild=True)

        font = self._styled(key)
        own = {font: PurePosixPath(font).name} if font else {}
        choices = {"": "The theme’s own", **{name: name for name in FONTS}, **own}
        menu = Menu(choices | {OTHER: "Choose a font file…"}, font, chosen)
        return field(f"Font for {title.lower()}", menu, key=f"branding.{key}")

    def _add_font(self, file: Path) -> str:
        if QFontDatabase.addApplicationFont(str(file)) < 0:
            raise Unusable(f"{file.name} is not a font that can be read. Choose a .ttf or .otf file.")
        return add_font(file, self.draft.folder)

    def _currency(self, currency: str) -> Iterator[Item]:
        def chosen(value: object) -> None:
            pattern = "{amount} points" if value is OTHER else value
            self.save(lambda: self.draft.set_branding({("currency",): pattern}), rebuild=OTHER in (value, shown))

        def typed_in(text: str) -> str:
            if "200" not in text or len(text) > 24:
                raise ValueError("Write it with 200 in it, such as 200 kr, in up to 24 characters.")
            self._set("currency", text.replace("200", "{amount}", 1))
            return text

        shown = currency if currency in CURRENCIES else OTHER
        yield field("Scores", Menu(CURRENCIES | {OTHER: "Something else…"}, shown, chosen))
        if shown is OTHER:
            yield parsed_field(
                "200 is shown as", currency.replace("{amount}", "200"), typed_in, key="branding.currency"
            )

    def _sounds(self) -> Iterator[Item]:
        own = typed(self._own, "sounds", dict)
        labels = {
            cue.name: cue.label for cue in cues(self.draft.format_names) if cue.sting and cue.name in COMPOSITIONS
        }
        for name, label in (labels | {THINK: "Thinking music"}).items():
            path = own[name] if isinstance(own.get(name), str) else None
            menu = SoundMenu(name, path, self.draft.folder, self.tasks, partial(self._set, "sounds", name))
            yield field(label, menu, menu.play, key=f"branding.sounds.{name}")
