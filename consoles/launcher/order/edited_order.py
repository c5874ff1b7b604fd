"""The running order that is being edited: the chosen line, what can be done to it, and undo."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from consoles.launcher.draft import OrderStep, ShowDraft, Table
from consoles.launcher.media.file_list import kind_of
from consoles.launcher.questions.history import MAX_UNDO_STEPS
from showctl.errors import Unusable
from showctl.offline import INTRODUCTIONS, Line, Listing, OrderKeys, Position, order_changes

Wanted = Callable[[Line], bool]
Attempt = Callable[[Callable[[], object]], bool]
"""Makes a change to the order, shows the result, and says whether it could be made."""


class EditedOrder:
    """Every change is saved at once. One that cannot be made raises `Unusable`."""

    def __init__(self, draft: ShowDraft) -> None:
        self._draft, self.folder, self.index = draft, draft.folder, 0
        self._typing_in: object = None
        self.read()

    def read(self) -> None:
        self.listing = Listing.read(self._draft.path)
        self.index = min(self.index, len(self.listing.lines) - 1)

    @property
    def line(self) -> Line:
        return self.listing.lines[self.index]

    @property
    def keys(self) -> OrderKeys:
        return self.listing.keys

    @property
    def can_remove(self) -> bool:
        return not (self.line.is_automatic or self.line.item.kind == "game")

    @property
    def can_undo(self) -> bool:
        return bool(self._draft.order_undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._draft.order_redo)

    def select(self, index: int) -> None:
        self.index, self._typing_in = index, None

    def set(self, name: str, key: str, value: object) -> None:
        self._commit(order_changes.with_slide_keys(self.keys, name, **{key: value}), typing_in=(name, key))

    def set_files(self, name: str, key: str, files: Sequence[str]) -> None:
        self._commit(order_changes.with_slide_keys(self.keys, name, **{key: _one_or_list(files)}))

    def add_files(self, name: str, key: str, files: Sequence[str]) -> None:
        """A video plays alone, so it replaces what the slide had, and pictures replace a video."""
        if name not in (line.item.name for line in self.listing.lines):
            raise Unusable("The slide was removed while its file was being copied.")
        if len(files) > 1 and "video" in map(kind_of, files):
            raise Unusable("A slide has one video, or pictures that take turns. Give each video a slide of its own.")
        together = [*self.keys.files(name, key), *files]
        self.set_files(name, key, files if "video" in map(kind_of, together) else together)

    def set_break(self, minutes: float) -> None:
        self._commit(order_changes.with_break_minutes(self.keys, self.line.item.game, minutes))

    def set_ending(self, ending: str) -> None:
        item = self.line.item
        self._commit(order_changes.with_ending(self.keys, ending), lambda line: line.item == item)

    def add_slide(self, stem: str, **own: object) -> None:
        """The welcome goes first, the thanks last, and any other beside the chosen line."""
        count = self.index + 1
        if stem in ("welcome", "thanks") and stem not in self.keys.placed:
            count = 0 if stem == "welcome" else len(self.listing.in_order)
        elif stem in INTRODUCTIONS and self.line.item.kind == "game":
            count = self.index
        self._add([(stem, own)], count)

    def add_media_slides(self, files: Sequence[str], count: int) -> None:
        """Makes a slide for each file, under this many lines."""
        self._add([(_slide_name(file), {"media": file}) for file in files], count)

    def add_break(self) -> None:
        """Where a game's break cannot stand, a slide that counts down does the same."""
        at = self.listing.position_under(self.index + 1)
        game = order_changes.game_after_break(self.listing, at)
        if game is None or order_changes.has_break(self.listing, game):
            self.add_slide("interval", title="Break", minutes=order_changes.BREAK_MINUTES)
        else:
            keys, game = order_changes.with_break(self.listing, at)
            self._commit(keys, _is("break", game))

    def repeat(self) -> None:
        """Shows the chosen slide again after the next game, or else before the last."""
        games = [line.place or 0 for line in self.listing.in_order if line.item.kind == "game"]
        count = next((place + 1 for place in games if place > self.index), games[-1])
        self._place(self.line.item.name, count)

    def put_in_order(self) -> None:
        lines = self.listing.in_order
        self.move(len(lines) - (self.keys.template(lines[-1].item.name) == "thanks"))

    def take_out(self) -> None:
        """Keeps the chosen slide to be called up."""
        self.move(len(self.listing.in_order) + 1)

    def remove(self) -> None:
        if self.can_remove:
            self._commit(order_changes.removed(self.keys, self.line))

    def move(self, count: int) -> None:
        """Puts the chosen line under this many of the present ones."""
        line, to, name = self.line, self.listing.position_under(count), self.line.item.name
        if line.is_automatic or count in (self.index, self.index + 1):
            return
        if line.item.kind == "game":
            others = (each for each in self.listing.in_order[:count] if each != line)
            game = sum(each.item.kind == "game" for each in others)
            self._commit(order_changes.game_moved(self.listing, line.item.game - 1, game), _is("game", game + 1))
        elif line.item.kind == "break":
            keys, game = order_changes.with_break(self.listing, to, line)
            self._commit(keys, _is("break", game))
        elif to:
            keys, to = order_changes.slide_moved(self.keys, line, to)
            self._commit(keys, _at(to))
        elif line.position:
            self._commit(order_changes.taken_out(self.keys, line.position), lambda each: each.item.name == name)

    def step(self, step: int) -> None:
        if (count := self.nearest_move(step)) is not None:
            self.move(count)

    def nearest_move(self, step: int) -> int | None:
        """What to give `move`, to go up (-1) or down (1) as little as the chosen line can."""
        listing, line, lines = self.listing, self.line, self.listing.in_order
        if line.is_automatic or line.place is None:
            return None
        for count in range(self.index - 1, -1, -1) if step < 0 else range(self.index + 2, len(lines) + 1):
            if line.item.kind == "game":
                fits = lines[count if step < 0 else count - 1].item.kind == "game"
            else:
                fits = count == len(lines) or not lines[count].is_automatic
            if fits and line.item.kind == "break":
                game = order_changes.game_after_break(listing, listing.position_under(count))
                fits = game is not None and (game == line.item.game or not order_changes.has_break(listing, game))
            if fits:
                return count
        return None

    def undo(self) -> None:
        self._go_back(self._draft.order_undo, self._draft.order_redo)

    def redo(self) -> None:
        self._go_back(self._draft.order_redo, self._draft.order_undo)

    def _go_back(self, steps: list[OrderStep], others: list[OrderStep]) -> None:
        if steps:
            step = steps[-1]
            self._draft.change_order(step.new, step.old)
            steps.pop()
            others.append(OrderStep(step.new, step.old, self.index))
            self.select(step.line)
            self.read()

    def _add(self, slides: Sequence[tuple[str, Table]], count: int) -> None:
        keys, at, name = self.keys, self.listing.position_under(count), ""
        for number, (stem, own) in enumerate(slides):
            keys, name = order_changes.with_new_slide(keys, stem, own)
            if at:
                keys, at = order_changes.placed(keys, name, at._replace(offset=at.offset + bool(number)))
        self._commit(keys, lambda line: line.item.name == name)

    def _place(self, name: str, count: int) -> None:
        if at := self.listing.position_under(count):
            keys, at = order_changes.placed(self.keys, name, at)
            self._commit(keys, _at(at))

    def _commit(self, keys: OrderKeys, then: Wanted | None = None, typing_in: object = None) -> None:
        """Saves, and chooses the line that `then` wants. Typing in one field is one step of undo."""
        if (keys := order_changes.with_settings_kept(self.listing, keys)) == self.keys:
            return
        self._draft.change_order(self.keys, keys)
        steps, step = self._draft.order_undo, OrderStep(self.keys, keys, self.index)
        if typing_in and typing_in == self._typing_in and steps and steps[-1].new == self.keys:
            step = steps.pop()._replace(new=keys)
        steps[:] = [*steps[-MAX_UNDO_STEPS:], step]
        self._draft.order_redo.clear()
        self._typing_in = typing_in
        self.read()
        if then:
            self.index = next((index for index, line in enumerate(self.listing.lines) if then(line)), self.index)


def _is(kind: str, game: int) -> Wanted:
    return lambda line: (line.item.kind, line.item.game) == (kind, game)


def _at(position: Position) -> Wanted:
    return lambda line: line.position == position


def _one_or_list(files: Sequence[str]) -> str | list[str]:
    return files[0] if len(files) == 1 else list(files)


def _slide_name(file: str) -> str:
    """The crew see it as the slide's label. The kind in front keeps it from being a ready-made slide's name."""
    return "-".join([kind_of(file), *re.findall(r"[a-z0-9]+", PurePosixPath(file).stem.casefold()[:26])])
