"""The show's title, length, theme and logo."""

import secrets
from collections.abc import Iterator
from functools import partial

from consoles.launcher.draft import typed
from consoles.launcher.editor import Editor
from consoles.launcher.widgets import (
    Menu,
    checkbox,
    choose_file,
    field,
    open_outside,
    panel,
    paragraph,
    push_button,
    text_field,
)
from consoles.layouts import Item
from showctl.offline import PICTURE_FILES, theme_names


class LookEditor(Editor):
    def panels(self) -> Iterator[Item]:
        draft = self.draft
        draft.load()
        keys = draft.keys
        themes = {name: name.replace("-", " ").capitalize() for name in theme_names()}
        pictures = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURE_FILES)})"
        yield panel(
            "Title and look",
            field("Title", text_field(keys.get("title"), partial(self._set, "title")), key="title"),
            field(
                "Theme",
                Menu(themes, typed(keys, "theme", str) or next(iter(themes)), partial(self._set, "theme")),
                push_button("Your own…", partial(self._choose, "theme", "Themes (*.toml)")),
                key="theme",
            ),
            field(
                "Logo",
                text_field(keys.get("logo"), partial(self._set, "logo"), "None"),
                push_button("Choose a picture…", partial(self._choose, "logo", pictures)),
                key="logo",
            ),
            self.minutes(
                "minutes",
                keys.get("minutes"),
                partial(draft.set, "minutes"),
                "In minutes, for the crew’s clocks.",
            ),
            field(
                "Shuffle",
                checkbox("The same every time", "seed" in keys, self._fix_shuffle),
                help="Printed cards will then match the show. So will a rehearsal, so do not let the players watch it.",
                key="seed",
            ),
        )
        reveal = push_button("Open the folder", lambda: self.tasks.attempt(lambda: open_outside(draft.folder)))
        yield panel("Files", field("Saved in", paragraph(str(draft.folder)), reveal))

    def _set(self, key: str, text: str) -> None:
        self.save(lambda: self.draft.set(key, text or None))

    def _fix_shuffle(self, fixed: bool) -> None:
        self.save(lambda: self.draft.set("seed", secrets.randbelow(1_000_000) if fixed else None))

    def _choose(self, key: str, kinds: str) -> None:
        if path := choose_file(self, f"Choose the {key}", self.draft.folder, kinds):
            self.save(lambda: self.draft.set(key, self.draft.relative(path)), rebuild=True)
