"""The controls that a viewer is offered: the format's, and those that every game has."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from showctl.engine import rundown
from showctl.engine.controls import MAX_BREAK_MINUTES, MAX_MESSAGE_CHARACTERS, cue_names
from showctl.engine.game import Game
from showctl.engine.lock import disabled_by_lock
from showctl.engine.setup import MAX_PLAYER_NAME_CHARACTERS, MAX_PLAYERS
from showctl.engine.show import Show
from showctl.engine.tokens import token_for
from showctl.engine.verbs import denied
from showctl.protocol.actions import Action, Choice, Input
from showctl.protocol.commands import MAX_AMOUNT, MAX_TEXT_CHARACTERS
from showctl.protocol.roles import PRODUCER, Viewer
from showctl.protocol.views import Playback

SLIDES = Input(
    "choice",
    "Slide",
    choices=(
        Choice(("holding",), "Holding slide"),
        Choice(("break",), "Break"),
        Choice(("clear",), "Clear the picture"),
    ),
)


def player_choice(game: Game, players: Iterable[int]) -> Input:
    return Input("choice", "Player", choices=tuple(Choice((name,), name) for name in map(game.name, players)))


def actions_for(show: Show, viewer: Viewer, playback: Playback | None = None) -> tuple[Action, ...]:
    if viewer.crew:
        return for_role(crew_actions(show, playback), viewer)
    if viewer.player is None or all(player.id != viewer.player for player in show.game.players):
        return ()
    return _with_tokens(show, [*show.rules.actions(show.game, viewer), *_own_writing(show, viewer.player)])


def crew_actions(show: Show, playback: Playback | None) -> tuple[Action, ...]:
    """Everything that the producer may do."""
    game = list(show.rules.actions(show.game, PRODUCER))
    if first := list(_first_things(show)):
        # One thing is primary, and it has the space bar.
        game = first + [
            structs.replace(action, primary=False, key="" if action.key == "Space" else action.key) for action in game
        ]
    common = (*_evening(show), *_players(show), *history_actions(show), *_picture(show, playback), *_set_up(show))
    return _with_tokens(show, [*game, *common])


def for_role(actions: tuple[Action, ...], viewer: Viewer) -> tuple[Action, ...]:
    barred = denied(viewer.role)
    return tuple(action for action in actions if action.words[0] not in barred)


def _with_tokens(show: Show, actions: Iterable[Action]) -> tuple[Action, ...]:
    return tuple(
        structs.replace(action, token=token) if (token := token_for(show, action.words[0])) else action
        for action in actions
    )


def _first_things(show: Show) -> Iterator[Action]:
    if show.held:
        yield Action(("resume",), "Resume", key="H", primary=True)
    elif show.stopped and show.timer and not show.needs_arming:
        yield Action(("resume",), "Restart the clock", key="Space", primary=True)
    if show.needs_arming:
        yield Action(("arm",), "Arm", key="Space", primary=not show.held)


def _evening(show: Show) -> Iterator[Action]:
    plan = show.next_plan
    if rundown.may_break_tie(show):
        yield Action(("tiebreak",), "Play a tiebreak", key="Ctrl+B", group="more")
    if rundown.may_show_standings(show):
        yield Action(("next",), "Show the standings", key="Space", primary=not show.held)
    if not show.play.interval or plan is None:
        return
    waiting = rundown.needs_lineup(show)
    if not waiting:
        yield Action(("next",), f"Open {plan.title}", key="Space", primary=not show.held)
    if plan.advance:
        through = ", ".join(player.name for player in rundown.qualifiers(show))
        if waiting and through:
            yield Action(("advance",), f"Send through {through}", key="Space", primary=not show.held)
        names = tuple(Choice((player.name,), player.name) for player in rundown.roster(show).values())
        places = range(1, min(len(names), MAX_PLAYERS, len(rundown.qualifiers(show)) + 2) + 1)
        seats = tuple(Input("choice", f"Player {place}", choices=names, optional=place > 1) for place in places)
        yield Action(("advance",), "Choose who goes through", seats, "Ctrl+G", "more" if through else "main")


def _players(show: Show) -> Iterator[Action]:
    game = show.game
    if show.armed and show.buzzers:
        for player in show.buzzers.eligible:
            key = f"F{game.seat(player)}" if game.seat(player) <= 12 else ""
            yield Action(("buzz", game.name(player)), "Buzz in", key=key, group="player", player=player)
    if pens := show.rules.pens(game):
        if pens.open:
            inputs = (player_choice(game, pens.writers), Input("text", "Answer", high=MAX_TEXT_CHARACTERS))
            yield Action(("write",), "Write for a player", inputs, "Ctrl+W", "more")
        for player in pens.writers:
            name, writing = game.name(player), game.writing(pens.slot, player)
            if player not in pens.revealed:
                answer = Input("text", f"{name}’s answer", high=MAX_TEXT_CHARACTERS, value=writing.text)
                yield Action(("transcribe", name), "Type answer", (answer,), "T", "player", player=player)
            if not writing.withheld and (writing.text or writing.ink):
                yield Action(("withhold", name), "Withhold", key="X", group="player", player=player)
    if show.play.parked is None:
        amount = Input("number", "Amount", -MAX_AMOUNT, MAX_AMOUNT)
        reason = Input("text", "Reason", high=MAX_TEXT_CHARACTERS, optional=True)
        yield Action(
            ("adjust",),
            "Adjust a score",
            (player_choice(game, game.competitors), amount, reason),
            "A",
            "more",
        )
        if not game.over and show.rules.between_questions(game):
            yield Action(("end-game",), "End the game", key="Ctrl+E", group="more", tone="danger")


def _own_writing(show: Show, player: int) -> Iterator[Action]:
    game = show.game
    if (pens := show.rules.pens(game)) and pens.open and player in pens.writers:
        answer = Input("text", "Your answer", high=MAX_TEXT_CHARACTERS, value=game.writing(pens.slot, player).text)
        yield Action(("write", game.name(player)), "Write your answer", (answer,), primary=True, player=player)


def history_actions(show: Show) -> Iterator[Action]:
    for verb, step, key in (("undo", show.steps, "Ctrl+Z"), ("redo", show.undone, "Ctrl+Y")):
        label = f"{verb.title()}: {step.record.step}" if step else verb.title()
        yield Action((verb,), label, key=key, group="history", disabled="" if step else f"Nothing to {verb}")
    if not show.held:
        yield Action(("hold",), "Hold", key="H", group="history")


def _picture(show: Show, playback: Playback | None) -> Iterator[Action]:
    if playback:
        order = "play" if playback.since is None else "pause"
        yield Action(("media", order), order.title(), key="M")
        if playback.position or playback.since is not None:
            yield Action(("media", "replay"), "Replay", key="Shift+M")
    if show.slide:
        yield Action(("slide", "off"), "Take the slide off", key="Ctrl+O")
    yield Action(("slide",), "Show a slide", (SLIDES,), "Ctrl+S", "more")
    planned = show.next_plan.break_minutes if show.next_plan and show.game.over else None
    minutes = Input("number", "Minutes", 1, MAX_BREAK_MINUTES, value=str(round(planned or 10) or 1))
    yield Action(("slide", "break"), "Break with countdown", (minutes,), "Ctrl+K", "more")
    cues = Input("choice", "Cue", choices=tuple(Choice((name,), name) for name in cue_names(show)))
    yield Action(("fire",), "Fire a cue", (cues,), "Ctrl+F", "more")


def _set_up(show: Show) -> Iterator[Action]:
    game = show.game
    text = Input("text", "Message", high=MAX_MESSAGE_CHARACTERS, optional=True, value=show.message)
    yield Action(("message",), "Message the host", (text,), "Ctrl+M", "more")
    lock = "unlock" if show.locked else "lock"
    yield Action((lock,), f"{lock.title()} the set-up", key="Ctrl+L", group="setup")
    if show.play.parked:
        return
    locked = disabled_by_lock(show)
    name = Input("text", "Name", high=MAX_PLAYER_NAME_CHARACTERS)
    everyone = player_choice(game, (player.id for player in game.players))
    yield Action(("rename",), "Rename or replace a player", (everyone, name), "Ctrl+N", "setup", disabled=locked)
    if not game.over and show.rules.between_questions(game):
        yield Action(("add-player",), "Add a player", (name,), "Ctrl+J", "setup", disabled=locked)
    if rundown.may_practise(show):
        yield Action(("practice",), "Practice clue", key="Ctrl+P", group="more")
    if (slots := show.rules.swappable(game)) and show.rules.spares(game):
        places = Input("choice", "Question", choices=tuple(Choice((place,), place) for place in slots.values()))
        yield Action(("swap",), "Swap a question for a spare", (places,), "Ctrl+X", "setup", disabled=locked)
