"""The class as the room sees it: who is at the podium, who has helped, and who is left."""

from collections.abc import Iterator

from showctl.formats import Helper
from showctl.formats.fifth_grader.state import State


def class_helpers(game: State, in_turn: bool) -> Iterator[Helper]:
    """Between turns nobody has helped, since each turn begins with the whole class."""
    for each in game.classmates:
        seat, name = game.seat(each), game.name(each)
        if not in_turn:
            yield Helper(each, seat, name, "ready", game.say("Classmate"))
        elif each not in game.turn.served:
            yield Helper(each, seat, name, "ready", game.say("Ready"))
        elif each == game.podium and (game.phase != "payout" or game.may_play_on):
            yield Helper(each, seat, name, "active", game.say("At the podium"))
        else:
            yield Helper(each, seat, name, "spent", game.say("Has helped"))
