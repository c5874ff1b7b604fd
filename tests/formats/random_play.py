"""Plays any format at random, with undo, and holds it to what every format must keep to."""

import shlex
from collections import Counter
from random import Random

from msgspec import structs

from showctl.engine import fold
from showctl.engine.director import Origin
from showctl.engine.game import Writing
from showctl.engine.simulation import fill, next_moves
from showctl.engine.views import Views
from showctl.log.rows import from_row, to_row
from showctl.protocol.commands import Refusal
from showctl.protocol.panels import Media
from showctl.protocol.roles import AUDIENCE, PRODUCER, Viewer

WEIGHTS = {
    "buzz": 10,
    "undo": 2,
    "redo": 6,
    "adjust": 0.6,
    "end-game": 0.03,
    "add-player": 0.15,
    "swap": 0.5,
    "edit": 0.5,
    "void": 0.8,
    "hold": 0.2,
}
"""Of a command, against 10 for one that moves the game on."""
SHORT_CUTS = ("end-round", "to-final", "end-turn", "walk")
ACCEPTED_UNOFFERED = {"buzz", "withhold", "resume"}
"""A press is never refused, paper can be withheld, and `resume` is harmless with no clock to restart."""
COMMON_VERBS = ("next", "arm", "right", "pass", "write", "transcribe", "withhold", "buzz", "resume")
STRAY_WORDS = ("1", "2", "5", "7", "0", "-1", "400", "A1", "B2", "million", "final", "apple", "", "x y")
MAX_MOVES_TO_THE_END = 3000


def wander(game, seed, moves, inspect=lambda show: None):
    """Gives random commands, good and bad. `inspect` sees each state. Returns the phases that were reached."""
    chance, phases = Random(seed), set()
    for _ in range(moves):
        views = Views(game.show)
        view = views.view(PRODUCER)
        phases.add(view.phase)
        _check_controls(game.show, view)
        inspect(game.show)
        if chance.random() < 0.3:
            _stray_command(game, view, chance)
        elif view.over and chance.random() < 0.1:
            break
        elif game.show.timer and chance.random() < 0.1:
            game.wait(chance.choice((0.1, 6, 40)))
        elif chance.random() < 0.3:
            for move in next_moves(game.show, chance):
                game.send(move)
        else:
            _offered_command(game, views, chance)
    _check_replay(game)
    _check_ending(game, chance, inspect)
    return phases


def _check_controls(show, view):
    usable = [action for action in view.actions if not action.disabled]
    assert show.ended or any(action.group == "main" or action.primary or action.tone for action in usable), (
        "no way forward"
    )
    assert sum(action.primary for action in usable) <= 1
    assert view.stage.prompt
    assert show.play.parked or show.game.phase in show.rules.phases
    verbs_by_key = Counter(key for key, _ in {(action.key, action.words[0]) for action in usable if action.key})
    assert all(count == 1 for count in verbs_by_key.values()), verbs_by_key


def _offered_command(game, views, chance):
    """Whatever is offered is accepted, and undo takes back exactly one step."""
    before = game.show
    player = Viewer("player", chance.choice(before.game.players).person)
    viewer = player if views.view(player).actions and chance.random() < 0.4 else PRODUCER
    view = views.view(viewer)
    usable = [action for action in view.actions if not action.disabled]
    (action,) = chance.choices(usable, [_weight(action) for action in usable])
    line = fill(action, view.stage, chance)
    if action.words[0] in ("rename", "add-player", "replace-player") and action.inputs[-1].kind == "text":
        line = shlex.join([*shlex.split(line)[:-1], f"Guest {before.seq}"])
    if action.words[0] == "remove-player" and len(before.game.competitors) == 1:
        return
    game.send(line, Origin(view.role, viewer, token=action.token))
    if game.show.depth == before.depth + 1 and action.words[0] != "redo" and chance.random() < 0.1:
        after = game.show
        game.send("undo")
        assert game.show.play == before.play
        game.send("redo")
        assert game.show.play == after.play


def _weight(action):
    if action.words[0] in SHORT_CUTS:
        return 0.3
    return WEIGHTS.get(action.words[0], {"main": 10, "player": 3}.get(action.group, 0.2))


def _stray_command(game, view, chance):
    """What is accepted was offered, and what is refused changes nothing."""
    before = game.show
    verb = chance.choice([*before.rules.verbs, *COMMON_VERBS])
    vocabulary = [*STRAY_WORDS, *[player.name for player in before.game.players] * 3]
    if verb in SHORT_CUTS and chance.random() < 0.9:
        return
    try:
        game.send([verb, *chance.choices(vocabulary, k=chance.choice((0, 0, 1, 1, 2, 3)))])
    except Refusal as refusal:
        assert game.show is before
        assert str(refusal)
    else:
        listed = {action.words[0] for action in view.actions if not action.disabled}
        assert verb in listed | ACCEPTED_UNOFFERED


def _check_replay(game):
    plan = game.show.plan
    first, *rest = (from_row(to_row(record, plan), plan) for record in game.records)
    show = fold.begin(first)
    for record in rest:
        show = fold.advance(show, record)
    assert show.play == game.show.play
    assert Views(show).view(PRODUCER) == Views(game.show).view(PRODUCER)


def _check_ending(game, chance, inspect):
    """From wherever the wandering stopped, the game can be finished."""
    for _ in range(MAX_MOVES_TO_THE_END):
        if game.show.ended:
            inspect(game.show)
            return
        hurry = {"to-final", "end-turn"}.intersection(game.state().offered)
        for move in hurry or next_moves(game.show, chance):
            game.send(move)
    raise AssertionError("the game never ends")


def outsiders(show):
    """The viewers that a format is asked about, other than the crew."""
    return [AUDIENCE, *(Viewer("player", player.id) for player in show.game.players)]


def assert_blind(show, viewer, altered):
    """The viewer cannot tell the real game from `altered`, in which every secret differs."""
    if viewer.player:
        viewer = Viewer("player", show.game.player(viewer.player).person)
    twin = show.but(play=show.play.but(game=altered))
    assert Views(twin).view(viewer) == Views(show).view(viewer)


def with_other_questions(game, asked, answered):
    """All notes differ, and every clue and response but those of the slots named."""
    questions = {}
    for slot, question in game.questions.items():
        changes = {"notes": "Another note"}
        if slot not in asked:
            changes |= {"clue": "Another clue", "choices": ("a", "b"), "media": Media("other.mp3", "audio")}
        if slot not in answered:
            changes["response"] = "Another response"
        questions[slot] = structs.replace(question, **changes)
    return game.but(questions=questions)


def with_other_writings(game, known):
    """Everything written differs, but for the `known` pairs of slot and player. Anyone may see who has written."""
    writings = dict(game.writings)
    for (slot, player), writing in game.writings.items():
        if (slot, player) not in known and (writing.text or writing.ink):
            # The correct response would also show up a hint that leaked.
            text = game.questions[slot].response if slot in game.questions else "Another answer"
            writings[slot, player] = Writing(text, "M1 1L2 2", writing.withheld)
    return game.but(writings=writings)
