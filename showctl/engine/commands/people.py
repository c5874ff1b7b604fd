"""Changes to the roster, and to who is in the present game. None is a step, so undo leaves them."""

from collections.abc import Iterator
from typing import Any

from showctl.engine import rundown
from showctl.engine.commands.arguments import Argument, Person, Text, player_choice
from showctl.engine.commands.declaration import NOT_HOST, Button, command
from showctl.engine.commands.playing import why_not_between_questions, why_not_in_side_game, why_not_seated
from showctl.engine.crowd.seating import require_own_name
from showctl.engine.format import Events
from showctl.engine.records import PersonRenamed
from showctl.engine.seats import PlayerAdded, PlayerRemoved, PlayerReplaced
from showctl.engine.setup import MAX_PLAYER_NAME_CHARACTERS, MAX_PLAYERS, Player
from showctl.engine.show import Show
from showctl.protocol.actions import Choice, Input
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import Viewer

NAME = Text("NAME", limit=MAX_PLAYER_NAME_CHARACTERS)


def find_person(show: Show, word: str) -> int:
    """Anybody in the evening by name, or else by their seat in the present game."""
    game = show.real_play.game
    return show.evening.roster.find(word) or game.player(game.find(word)).person


def _name_input(label: str) -> Input:
    return Input("text", label, high=MAX_PLAYER_NAME_CHARACTERS)


def _player_input(show: Show, label: str) -> Input:
    return player_choice(show.game, (player.id for player in show.game.players), label)


def _rename_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    names = dict.fromkeys((*(player.name for player in show.game.players), *show.evening.roster.names.values()))
    everyone = Input("choice", "Player to rename", choices=tuple(Choice((name,), name) for name in names))
    if names:
        yield Button("Rename a player", "Ctrl+N", inputs=(everyone, _name_input("New name")), group="setup")


@command(
    "rename",
    "Changes somebody's name for the whole evening",
    Argument("PLAYER"),
    NAME,
    why_not=why_not_in_side_game,
    buttons=_rename_buttons,
    roles=NOT_HOST,
    step=False,
    stale="never",
    osc=False,
    set_up=True,
)
def rename(show: Show, word: str, name: str) -> Iterator[Any]:
    roster, person = show.evening.roster, find_person(show, word)
    if (other := roster.find(_filled(name))) not in (None, person):
        seated = show.game.played_by(other) is not None
        remedy = "" if seated else " To seat them, use Add a player, or Replace a player."
        raise Refusal(f"There is already a player called {name} in this show.{remedy}")
    require_own_name(show, name, person)
    yield PersonRenamed(person, name, roster.names[person])


def _add_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    yield Button("Add a player", "Ctrl+J", inputs=(_name_input("New player’s name"),), group="setup")
    seated = {player.person for player in show.game.players}
    if others := tuple(
        Choice((name,), name) for person, name in show.evening.roster.names.items() if person not in seated
    ):
        yield Button(
            "Add someone already in the show",
            "Ctrl+Shift+K",
            inputs=(Input("choice", "Player to add", choices=others),),
            group="setup",
        )


@command(
    "add-player",
    "Between questions, gives the first empty seat to somebody new, or to the person who has that name",
    NAME,
    why_not=lambda show: why_not_seated(show) or why_not_between_questions(show),
    buttons=_add_buttons,
    roles=NOT_HOST,
    step=False,
    stale="never",
    osc=False,
    set_up=True,
)
def add_player(show: Show, name: str) -> Events:
    game, player = show.game, _newcomer(show, name)
    back = next((gone for gone in reversed([*game.departed.values()]) if gone.player.person == player.person), None)
    if len(game.competitors) >= MAX_PLAYERS and (back is None or back.player.competes):
        raise Refusal(f"A game has at most {MAX_PLAYERS} players.")
    if back:
        yield PlayerAdded(back.player, back.score)
        return
    carried = rundown.latest_scores(show) if show.game_plan.carry_scores else {}
    score = carried.get(player.person, show.rules.starting_score(game.options))
    if player.id in game.departed or any(each.id == player.id for each in game.players):
        # They handed their place on earlier, and the game knows their successor by this id.
        player = Player(show.evening.roster.last_id + 1, player.name, holder=player.person)
    yield PlayerAdded(player, score)


def _remove_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    yield Button(
        "Remove a player",
        "Ctrl+Shift+J",
        inputs=(_player_input(show, "Player to remove"),),
        group="setup",
        tone="danger",
        confirm="Take this player and their score out of the game?",
    )


@command(
    "remove-player",
    "Between questions, takes a player out of this game. `add-player` brings them back with their score.",
    Person(rest=True),
    why_not=lambda show: why_not_seated(show) or why_not_between_questions(show) or _why_not_the_last(show),
    buttons=_remove_buttons,
    roles=NOT_HOST,
    step=False,
    stale="never",
    osc=False,
    set_up=True,
)
def remove_player(show: Show, player: int) -> Events:
    if show.game.competitors == (player,):
        raise Refusal(f"{show.game.name(player)} is the only player left. Add another first, or end the game.")
    yield PlayerRemoved(_present(show, player))


def _replace_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    inputs = (_player_input(show, "Player who leaves"), _name_input("Name of the person who takes the seat and score"))
    yield Button("Replace a player", "Ctrl+Shift+N", inputs=inputs, group="setup")


@command(
    "replace-player",
    "Gives a seat and its score to somebody new, or to the person who has that name",
    Person(),
    NAME,
    why_not=lambda show: why_not_seated(show) or why_not_in_side_game(show),
    buttons=_replace_buttons,
    roles=NOT_HOST,
    step=False,
    stale="never",
    osc=False,
    set_up=True,
)
def replace_player(show: Show, player: int, name: str) -> Events:
    pens = show.rules.pens(show.game)
    yield PlayerReplaced(_present(show, player), _newcomer(show, name), pens.slot if pens and pens.open else "")


def _why_not_the_last(show: Show) -> str:
    return "" if len(show.game.players) > 1 else "Only one player is left. Add another first, or end the game."


def _present(show: Show, player: int) -> Player:
    if player in show.game.departed:
        raise Refusal(f"{show.game.name(player)} has left this game.")
    return show.game.player(player)


def _newcomer(show: Show, name: str) -> Player:
    """The person with this name, or a new one. They must not be in the game."""
    roster = show.evening.roster
    if (person := roster.find(_filled(name))) is None:
        require_own_name(show, name)
        return Player(roster.last_id + 1, name)
    if show.game.played_by(person) is not None:
        raise Refusal(f"There is already a player called {roster.names[person]} in this game.")
    return roster.player(person)


def _filled(name: str) -> str:
    if not name:
        raise Refusal("A name cannot be empty.")
    return name


COMMANDS = (rename, add_player, replace_player, remove_player)
