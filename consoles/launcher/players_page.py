"""Who plays one game."""

from collections.abc import Iterator
from functools import partial

from consoles.launcher.draft import ShowDraft, typed
from consoles.launcher.editor import Editor
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import NameList, checkbox, field, panel
from consoles.layouts import Item, column, holder

NAMES_HEIGHT = 160


class PlayersPage(Editor):
    def __init__(self, draft: ShowDraft, tasks: Tasks, index: int) -> None:
        super().__init__(draft, tasks)
        self._index = index

    def panels(self) -> Iterator[Item]:
        draft, index = self.draft, self._index
        draft.load()
        game, evening = draft.game(index), len(draft.games) > 1
        names = NameList([str(name) for name in typed(game, "players", list)])
        names.setFixedHeight(NAMES_HEIGHT)
        names.textChanged.connect(lambda: self.save(partial(self._set_players, names.names)))
        help = "People or teams, one per line, in seat order."
        if game.get("advance"):
            names.setPlaceholderText("No one else")
            help = "Anyone who plays besides the winners, one per line."
        elif evening and self._shares_players:
            help += " A change here is made in every game that has no players of its own."
        own = []
        if evening and not game.get("advance") and "players" in draft.keys:
            box = checkbox("This game has its own players", not self._shares_players, self._set_own)
            own = [field("", box)]
        yield panel("Players", field("Players", names, help=help, key="players"), *own)
        if index:
            yield panel("From earlier games", *self._from_earlier())

    @property
    def _shares_players(self) -> bool:
        own = self.draft.games[self._index]
        return "players" in self.draft.keys and not ("players" in own or own.get("advance"))

    def _set_players(self, names: list[str]) -> None:
        if self._shares_players:
            self.draft.set("players", names)
        else:
            self.draft.set_game(self._index, players=names)

    def _set_own(self, own: bool) -> None:
        self._set(rebuild=True, players=typed(self.draft.keys, "players", list) if own else None)

    def _set(self, *, rebuild: bool = False, **keys: object) -> None:
        self.save(lambda: self.draft.set_game(self._index, **keys), rebuild=rebuild)

    def _from_earlier(self) -> Iterator[Item]:
        game = self.draft.game(self._index)
        advance = typed(game, "advance", list)
        earlier = (checkbox(f"Game {n}", n in advance, partial(self._advance, n)) for n in range(1, self._index + 1))
        help = "They play this game. The producer confirms who advances."
        yield field("Winners of", holder(column(*earlier)), help=help, key="advance")
        carry = checkbox(
            "Start from each player’s last score",
            game.get("carry_scores") is True,
            lambda on: self._set(carry_scores=on or None),
        )
        yield field("Scores", carry, key="carry_scores")

    def _advance(self, number: int, on: bool) -> None:
        others = [each for each in typed(self.draft.games[self._index], "advance", list) if each != number]
        numbers = sorted([*others, number], key=str) if on else others
        self._set(rebuild=True, advance=numbers or None)
