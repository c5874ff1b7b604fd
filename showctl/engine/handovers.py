"""Whose answer is on air after a seat has changed hands. The score goes with the seat, and an answer never does."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import structs

from showctl.engine.common import Written
from showctl.engine.game import Game
from showctl.engine.results import result_of
from showctl.engine.roster import Roster
from showctl.engine.seats import PlayerReplaced
from showctl.engine.setup import Player
from showctl.engine.show import Play, Show
from showctl.protocol.actions import Action
from showctl.protocol.panels import Stage
from showctl.protocol.roles import AUDIENCE, Viewer


def earlier_answerers(show: Show) -> dict[int, int]:
    """For each player whose answer to the question on air came from an earlier holder of the seat, that person."""
    facts = show.evening.facts.get(show.play.number, ())
    handovers = [(fact.seq, each) for fact in facts for each in fact.events if isinstance(each, PlayerReplaced)]
    if not (handovers and (card := show.rules.view(show.game, AUDIENCE).card)):
        return {}
    slot = card.id
    answered = dict(_answers_settled(show, slot))
    for fact in facts:
        draft = fact.events[0]
        if isinstance(draft, Written) and draft.slot == slot and (slot, draft.player) in show.game.writings:
            answered[draft.player] = fact.seq
    people = {}
    for seq, handover in reversed(handovers):
        if answered.get(player := handover.player.id, seq) < seq:
            people[player] = handover.player.person
    seated = {player.id: player.person for player in show.game.players}
    return {player: person for player, person in people.items() if seated.get(player, person) != person}


def answerers_named_by(show: Show, command: str) -> dict[int, int]:
    """Those whom a step's name must use: a ruling is on whoever answered, and any other step is the seat holder's."""
    return earlier_answerers(show) if command.partition(" ")[0] in ("right", "wrong") else {}


def _answers_settled(show: Show, slot: str) -> Iterator[tuple[int, int]]:
    """Each player who had buzzed in, put their pen down or been ruled on after a step, with that step. Newest first."""
    play: Play = show.play
    for step in show.steps.stack() if show.steps else ():
        rules, game = play.rules, play.game
        card = rules.view(game, AUDIENCE).card
        if card is None or card.id != slot:
            return
        pens = rules.pens(game)
        writers = pens.writers if pens and not pens.open else ()
        responding = () if pens or game.responding is None else (game.responding,)
        for player in (*writers, *responding, *(ruling.player for ruling in rules.rulings(game).get(slot, ()))):
            yield player, step.record.seq
        play = step.before


def with_people_named(roster: Roster, game: Game, people: Mapping[int, int]) -> Game:
    """The game with the latest names of `people` in their places, so that a format's wording names them."""
    if not people:
        return game

    def renamed(player: Player) -> Player:
        return structs.replace(player, name=roster.names[people[player.id]]) if player.id in people else player

    departed = {each: structs.replace(gone, player=renamed(gone.player)) for each, gone in game.departed.items()}
    return game.but(players=tuple(map(renamed, game.players)), departed=departed)


def with_earlier_answers(show: Show, stage: Stage, viewer: Viewer) -> Stage:
    """The stage with its answers, cheats and words under the names of those who answered. The crew are told why."""
    if not (stage.card and (people := earlier_answerers(show))):
        return stage
    game = with_people_named(show.evening.roster, show.game, people)
    as_played, result = show.rules.view(game, viewer), stage.result
    # Whoever picks or responds has something left to do, which falls to the seat's new holder.
    finished = {player: person for player, person in people.items() if player not in (game.control, game.responding)}
    prompt = show.rules.view(with_people_named(show.evening.roster, show.game, finished), viewer).prompt
    if stage.result:
        result = result_of(show.rules, game, stage.card)
        # A prompt may begin with the result, and go on to what the seat's new holder does next.
        prompt = prompt.replace(stage.result.text, result.text, 1)
    if viewer.crew:
        prompt += f" {game.names(people)} answered before {show.game.names(people)} took over."
    return structs.replace(stage, prompt=prompt, answers=as_played.answers, tokens=as_played.tokens, result=result)


def actions_on_earlier_answers(show: Show, viewer: Viewer) -> Iterable[Action]:
    """The format's actions. One about an answer is labelled with whoever gave it, and still names the seat's holder."""
    actions = show.rules.actions(show.game, viewer)
    if not (people := earlier_answerers(show)):
        return actions
    as_played = show.rules.actions(with_people_named(show.evening.roster, show.game, people), viewer)
    return (structs.replace(action, label=named.label) for action, named in zip(actions, as_played, strict=True))
