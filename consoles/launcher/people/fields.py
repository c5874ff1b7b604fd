"""Who plays one game."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from consoles.launcher.draft import ShowDraft, Table, typed
from consoles.launcher.editor import Editor
from consoles.launcher.people.looks import Looks
from consoles.launcher.people.renaming import Renaming
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, NameList, checkbox, field, panel
from consoles.layouts import Item, column, holder
from showctl.errors import Unusable
from showctl.offline import MAX_PLAYERS, PLAYERS, formats, unfinished_show
from showctl.protocol.theme import Theme

NAMES_HEIGHT = 130


class PlayerFields(Editor):
    chosen = Signal()
    """Another person's colour and picture are on show."""

    def __init__(self, draft: ShowDraft, tasks: Tasks, index: int) -> None:
        super().__init__(draft, tasks)
        self._index = index
        self._looks: Looks | None = None
        self._renaming: Renaming | None = None
        self._seated: list[str] = []
        """The players from before everybody played, who return if that is turned off."""
        self._people: Table = {}
        """As the last change of names left it."""

    @property
    def chosen_name(self) -> str:
        return self._looks.name if self._looks else ""

    def show_people(self, names: list[str], theme: Theme) -> None:
        if self._looks:
            self._looks.show_people(names, theme)

    def lineups(self) -> list[list[str]]:
        """Each game's people, with any helpers."""
        try:
            return [[player.name for player in game.players] for game in unfinished_show(self.draft.path).games]
        except Unusable:
            return []

    def seats_to_be_won(self) -> int:
        try:
            return len(unfinished_show(self.draft.path).games[self._index].stand_ins)
        except (Unusable, IndexError):
            return 0

    def panels(self) -> Iterator[Item]:
        draft, index = self.draft, self._index
        self._looks = self._renaming = None
        draft.load()
        game, evening = draft.game(index), len(draft.games) > 1
        names = NameList([str(name) for name in typed(game, "players", list)])
        names.setFixedHeight(NAMES_HEIGHT)
        self._lines = names.lines
        names.textChanged.connect(lambda: self.save(partial(self._set_players, names.lines)))
        help = "People or teams, one per line, in seat order."
        advancing = game.get("advance") or game.get("advance_best")
        if advancing:
            names.setPlaceholderText("No one else")
            help = "Anyone who plays besides the winners, one per line."
        elif evening and self._shares_players:
            help += " A change here is made in every game that has no players of its own."
        own = []
        if evening and not advancing and "players" in draft.keys:
            box = checkbox("This game has its own players", not self._shares_players, self._set_own)
            own = [field("", box)]
        everybody = [] if advancing else list(self._everybody(is_on=not names.names))
        if everybody and not names.names:
            yield panel("Players", *everybody)
            yield from [panel("From earlier games", *self._from_earlier())] if index else []
            return
        yield panel("Players", *everybody, field("Players", names, help=help, key="players"), *own)
        if index:
            yield panel("From earlier games", *self._from_earlier())
        self._looks = Looks(draft, self.tasks, self.save)
        self._looks.chosen.connect(self.chosen)
        yield panel("Colours and pictures", self._looks)

    @property
    def _shares_players(self) -> bool:
        own = self.draft.games[self._index]
        return "players" in self.draft.keys and not ("players" in own or own.get("advance") or own.get("advance_best"))

    def _everybody(self, *, is_on: bool) -> Iterator[Item]:
        """Offered for a game that a whole crowd can play. It is on if the show has a crowd and the game no players."""
        game_format = formats().get(typed(self.draft.game(self._index), "format", str).casefold())
        if game_format and game_format.for_crowd and "crowd" in self.draft.keys:
            help = "Every table or guest answers every question, with no buzzers. Set the tables under Crowd."
            box = checkbox("Everybody plays", is_on, self._set_everybody)
            yield field("Contestants", box, help=help, key="players" if is_on else "")

    def _set_everybody(self, is_on: bool) -> None:
        if is_on:
            self._seated = typed(self.draft.game(self._index), "players", list)
        shared = self.draft.keys.get("players") if len(self.draft.games) > 1 else None
        seated = self._seated or shared or list(PLAYERS)
        self._set(rebuild=True, players=[] if is_on else None if seated == shared else seated)

    def _set_players(self, lines: list[str]) -> None:
        draft = self.draft
        draft.load()
        if self._renaming is None or self._people != typed(draft.keys, "people", dict):
            self._renaming = Renaming(self._lines, typed(draft.keys, "people", dict), self._named_elsewhere())
        self._lines, self._people = lines, self._renaming.people(lines)
        names = [line for line in lines if line]
        draft.set_players(None if self._shares_players else self._index, names, self._people)

    def _named_elsewhere(self) -> list[str]:
        draft = self.draft
        edited = draft.keys if self._shares_players else draft.games[self._index]
        lists = (typed(each, "players", list) for each in (draft.keys, *draft.games) if each is not edited)
        return [str(name) for names in lists for name in names]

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
        if "crowd" in self.draft.keys or game.get("advance_best"):
            counts = {0: "Nobody"} | {count: f"The best {count}" for count in range(1, MAX_PLAYERS + 1)}
            best = Menu(counts, game.get("advance_best", 0), lambda n: self._set(rebuild=True, advance_best=n or None))
            yield field("From the crowd", best, help="Tables or guests, who buzz on their phones.", key="advance_best")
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
