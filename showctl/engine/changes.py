"""Changes of players and questions in a running show. None is a step, so undo leaves them."""

from collections.abc import Callable, Sequence

from msgspec import structs

from showctl.engine.common import Joined, QuestionsChanged, Renamed
from showctl.engine.format import Events
from showctl.engine.game import Game
from showctl.engine.opening import arrange
from showctl.engine.setup import MAX_PLAYER_NAME_CHARACTERS, MAX_PLAYERS, Player, Question
from showctl.engine.show import Show
from showctl.protocol.commands import Command, Refusal, name_key, short_text


def rename(show: Show, command: Command) -> Events:
    old, new = command.arguments("PLAYER NAME...")
    player = show.game.find(old)
    yield Renamed(player, _free_name(show.game, new, player))


def add_player(show: Show, command: Command) -> Events:
    (name,) = command.arguments("NAME...")
    game = show.game
    if len(game.competitors) >= MAX_PLAYERS:
        raise Refusal(f"A game has at most {MAX_PLAYERS} players.")
    if game.over or not show.rules.between_questions(game):
        raise Refusal("A player can join only between the questions of a game.")
    player = Player(show.last_player + 1, _free_name(game, name))
    yield Joined(player, show.rules.starting_score(game.options))


def swap(show: Show, command: Command) -> Events:
    """The spare keeps the spoiled question's place and value. One of the same category is preferred."""
    (place,) = command.arguments("QUESTION...")
    game = show.game
    slots = {name_key(name): slot for slot, name in show.rules.swappable(game).items()}
    if (slot := slots.get(name_key(place))) is None:
        raise Refusal(f"'{place}' is not a question that can be swapped now.")
    old = game.questions[slot]
    spare = max(
        (each for each in show.rules.spares(game) if game.questions[each].grade in (old.grade, None)),
        key=lambda each: game.questions[each].category == old.category,
        default=None,
    )
    if spare is None:
        raise Refusal("There is no spare question left.")
    new = game.questions[spare]
    if old.value is not None:
        # A column keeps its title; a question that stands alone brings its own.
        new = structs.replace(new, category=old.category)
    yield QuestionsChanged({slot: structs.replace(new, value=old.value, grade=old.grade)}, removed=(spare,))


def reloaded(show: Show, questions: Sequence[Question]) -> QuestionsChanged:
    """The unplayed questions that differ in a sheet read afresh. The board keeps its shape."""
    game = show.game
    fresh = arrange(structs.replace(show.game_plan, questions=tuple(questions)), show.play.used)
    settled = game.played | show.swapped
    taken = {game.questions[slot].identity for slot in settled if slot in game.questions}
    spares = set(show.rules.spares(game.but(questions={**fresh, **game.questions})))
    changed = {
        slot: question
        for slot, question in fresh.items()
        if slot not in settled
        and question.identity not in taken
        and (slot in game.questions or slot in spares)
        and _content(question) != _content(game.questions.get(slot))
    }
    return QuestionsChanged(changed)


def _content(question: Question | None) -> Question | None:
    return question and structs.replace(question, place="")


def _free_name(game: Game, name: str, player: int | None = None) -> str:
    name = short_text(name, "A name", MAX_PLAYER_NAME_CHARACTERS)
    if not name:
        raise Refusal("A name cannot be empty.")
    if any(name_key(each.name) == name_key(name) and each.id != player for each in game.players):
        raise Refusal(f"There is already a player called {name}.")
    return name


CHANGES: dict[str, Callable[[Show, Command], Events]] = {
    "rename": rename,
    "add-player": add_player,
    "swap": swap,
}
