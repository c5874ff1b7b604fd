"""One game's rules: the common options first, and the rest under Advanced."""

from collections.abc import Iterator, Sequence
from functools import partial

from consoles.launcher.draft import ShowDraft, Table, format_titles, rules_titles, typed
from consoles.launcher.editor import Editor
from consoles.launcher.faults import Fault
from consoles.launcher.options import OptionsForm
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import (
    SHEETS,
    ConfirmButton,
    Fold,
    Menu,
    choose_file,
    field,
    open_outside,
    panel,
    push_button,
    text_field,
)
from consoles.layouts import Item, row
from showctl.errors import Unusable
from showctl.offline import formats


class RulesPage(Editor):
    def __init__(self, draft: ShowDraft, tasks: Tasks, index: int) -> None:
        super().__init__(draft, tasks)
        self._index = index
        self._form: OptionsForm | None = None
        self._advanced: Fold | None = None

    def panels(self) -> Iterator[Item]:
        draft, index = self.draft, self._index
        was_open, self._form, self._advanced = bool(self._advanced and self._advanced.is_open), None, None
        draft.load()
        try:
            name, rules = draft.format(index)
        except Unusable:
            # Choosing a game fixes both its format and its rules.
            yield panel("Rules", field("Game", Menu(format_titles(), "Choose one", self._set_format), key="format"))
            return
        own = typed(draft.games[index], "options", dict)
        preset = formats()[name].presets[rules]
        self._form = form = OptionsForm(name, preset, draft.inherited_options(index), own, self._set_options)
        presets = Menu(rules_titles(name), rules, lambda rules: self._set(rebuild=True, rules=rules))
        yield panel("Rules", field("Rules", presets, key="rules"), *form.common())
        if rounds := list(form.round_fields(self.build)):
            yield panel("Rounds", *rounds)
        if len(draft.games) > 1:
            yield panel("In the evening", *self._evening())
        help = "Another game needs its own kind of questions."
        game = field("Game", Menu(format_titles(), name, self._set_format), help=help, key="format")
        self._advanced = Fold("Advanced", *form.advanced(), game, self._sheet(), is_open=was_open)
        yield panel("", self._advanced)

    def mark(self, faults: Sequence[Fault]) -> None:
        super().mark(faults)
        if self._form and self._advanced:
            self._form.show_those_that_apply({fault.key for fault in faults})
            hidden = self._form.advanced_keys | {"format", "questions"}
            if any(fault.key in hidden for fault in faults):
                self._advanced.set_open(True)

    def _set(self, *, rebuild: bool = False, **keys: object) -> None:
        self.save(lambda: self.draft.set_game(self._index, **keys), rebuild=rebuild)

    def _set_format(self, name: str) -> None:
        if name in formats():
            self.save(lambda: self.draft.set_format(self._index, name), rebuild=True)

    def _set_options(self, options: Table) -> None:
        self.save(lambda: self.draft.set_options(self._index, options))

    def _sheet(self) -> Item:
        name = typed(self.draft.game(self._index), "questions", str)
        sheet = self.draft.folder / name.replace("\\", "/")
        return field(
            "Questions file",
            text_field(name, lambda text: self._set(rebuild=True, questions=text)),
            push_button("Open it", lambda: self.tasks.attempt(lambda: open_outside(sheet))),
            push_button("Choose a file…", self._choose_sheet),
            help="A spreadsheet, used where it lies. Games that share one never ask the same question.",
            key="questions",
        )

    def _choose_sheet(self) -> None:
        if sheet := choose_file(self, "Choose the questions", self.draft.folder, SHEETS):
            self._set(rebuild=True, questions=self.draft.relative(sheet))

    def _evening(self) -> Iterator[Item]:
        draft, index = self.draft, self._index
        game = draft.game(index)
        title = text_field(game.get("title"), lambda text: self._set(title=text or None), draft.title)
        yield field("Game title", title, key="title")
        if index:
            change = partial(self._set_minutes, "break_minutes")
            yield self.minutes("break_minutes", game.get("break_minutes"), change, "In minutes.")
        change = partial(self._set_minutes, "minutes")
        yield self.minutes("minutes", game.get("minutes"), change, "In minutes, for the crew’s clocks.")
        yield row(None, ConfirmButton("Remove this game", "Yes, remove it", "No, keep this game", self._remove))

    def _set_minutes(self, key: str, minutes: float | None) -> None:
        self.draft.set_game(self._index, **{key: minutes})

    def _remove(self) -> None:
        sheet = typed(self.draft.game(self._index), "questions", str)
        if self.tasks.attempt(lambda: self.draft.remove_game(self._index)):
            self.saved.emit()
            self.tasks.told.emit(f"The game is removed. Its questions are still in {sheet}." if sheet else "Removed.")
        self._index = min(self._index, len(self.draft.games) - 1)
        self.build()
