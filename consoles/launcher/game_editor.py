"""One game of a show: its rules, questions and players, and its place in the evening."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from consoles.launcher.draft import ShowDraft, format_titles, rules_titles, typed
from consoles.launcher.editor import Editor
from consoles.launcher.options import option_fields
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import (
    SHEETS,
    ConfirmButton,
    Menu,
    NameList,
    checkbox,
    choose_file,
    field,
    open_outside,
    panel,
    push_button,
    text_field,
)
from consoles.layouts import Item, column, holder, row
from showctl.errors import Unusable
from showctl.offline import SHEET_NAME, formats, write_bytes, write_show


class GameEditor(Editor):
    def __init__(self, draft: ShowDraft, tasks: Tasks, index: int) -> None:
        super().__init__(draft, tasks)
        self._index = index

    def panels(self) -> Iterator[Item]:
        draft, index = self.draft, self._index
        draft.load()
        game = draft.game(index)
        try:
            name, rules = draft.format(index)
        except Unusable:
            # Choosing a game fixes both its format and its rules.
            yield panel("Game", field("Game", Menu(format_titles(), "Choose one", self._set_format), key="format"))
            return
        yield panel(
            "Game",
            field("Game", Menu(format_titles(), name, self._set_format), key="format"),
            field(
                "Rules",
                Menu(rules_titles(name), rules, lambda rules: self._set(rebuild=True, rules=rules)),
                key="rules",
            ),
            *self._questions(typed(game, "questions", str)),
            self._players(),
        )
        if len(draft.games) > 1:
            yield panel("Running order", *self._evening())
        own = typed(draft.games[index], "options", dict)
        options = option_fields(formats()[name].presets[rules], draft.inherited_options(index), own, self._set_option)
        yield panel("Options", *options)

    def _set(self, *, rebuild: bool = False, **keys: object) -> None:
        self.save(lambda: self.draft.set_game(self._index, **keys), rebuild=rebuild)

    def _set_format(self, name: str) -> None:
        if name in formats():
            self.save(lambda: self.draft.set_format(self._index, name), rebuild=True)

    def _set_option(self, name: str, value: object) -> None:
        self.save(lambda: self.draft.set_option(self._index, name, value))

    def _questions(self, name: str) -> Iterator[Item]:
        sheet = self.draft.folder / name.replace("\\", "/")
        buttons = row(
            push_button("Edit the questions", lambda: self.tasks.attempt(lambda: open_outside(sheet))),
            push_button("Choose a file…", self._choose_sheet),
            push_button("New sheet", lambda: self.save(self._write_sample, rebuild=True)),
            None,
        )
        shared = "No question is asked twice in an evening, so this game needs questions that earlier games do not use."
        entry = text_field(name, lambda text: self._set(rebuild=True, questions=text))
        yield column(
            field("Questions", entry, key="questions"), field("", holder(buttons), help=shared if self._index else "")
        )

    def _choose_sheet(self) -> None:
        if sheet := choose_file(self, "Choose the questions", self.draft.folder, SHEETS):
            self._set(rebuild=True, questions=self.draft.relative(sheet))

    def _write_sample(self) -> None:
        name, rules = self.draft.format(self._index)
        names = (self.draft.folder / f"questions-{number}.xlsx" for number in count(2))
        sheet = next(each for each in names if not each.exists())
        with TemporaryDirectory() as folder:
            write_bytes(sheet, write_show(Path(folder), format=name, rules=rules).with_name(SHEET_NAME).read_bytes())
        self.draft.set_game(self._index, questions=sheet.name)
        self.tasks.told.emit(f"{sheet.name} has sample questions, to play as they are or to type over.")

    def _players(self) -> Item:
        game = self.draft.game(self._index)
        names = NameList([str(name) for name in typed(game, "players", list)])
        names.textChanged.connect(lambda: self._set(players=names.names))
        if game.get("advance"):
            names.setPlaceholderText("No one else")
            return field("Players", names, help="Anyone who plays besides the winners, one per line.", key="players")
        return field("Players", names, help="One per line, in seat order.", key="players")

    def _evening(self) -> Iterator[Item]:
        draft, index = self.draft, self._index
        game = draft.game(index)
        title = text_field(
            game.get("title"), lambda text: self._set(title=text or None), f"{draft.title}: Game {index + 1}"
        )
        yield field("Game title", title, key="title")
        if index:
            advance = typed(game, "advance", list)
            earlier = (checkbox(f"Game {n}", n in advance, partial(self._advance, n)) for n in range(1, index + 1))
            help = "They play this game. The producer confirms who advances."
            yield field("Winners of", holder(column(*earlier)), help=help, key="advance")
            carry = checkbox(
                "Start from each player’s last score",
                game.get("carry_scores") is True,
                lambda on: self._set(carry_scores=on or None),
            )
            yield field("Scores", carry, key="carry_scores")
            change = partial(self._set_minutes, "break_minutes")
            yield self.minutes("break_minutes", game.get("break_minutes"), change, "In minutes.")
        change = partial(self._set_minutes, "minutes")
        yield self.minutes("minutes", game.get("minutes"), change, "In minutes, for the crew’s clocks.")
        yield row(None, ConfirmButton("Remove this game", "Yes, remove it", "No, keep this game", self._remove))

    def _set_minutes(self, key: str, minutes: float | None) -> None:
        self.draft.set_game(self._index, **{key: minutes})

    def _advance(self, number: int, on: bool) -> None:
        others = [each for each in typed(self.draft.games[self._index], "advance", list) if each != number]
        numbers = sorted([*others, number], key=str) if on else others
        self._set(rebuild=True, advance=numbers or None)

    def _remove(self) -> None:
        self.save(lambda: self.draft.remove_game(self._index))
        self._index = min(self._index, len(self.draft.games) - 1)
        self.build()
