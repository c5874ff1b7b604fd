"""A show with a crowd on a virtual clock."""

from showctl.engine.crowd.answering import Submission, take_answers
from showctl.engine.crowd.joining import Application, admit
from showctl.engine.crowd.scoring import standings
from showctl.engine.director import Origin
from tests.support import Game

PLAIN = {"daily_doubles": [[], []], "first_pick": "first-seat", "final_card": False}


class Room(Game):
    """`guests` maps each name to its team. The other keys are the show file's."""

    def __init__(self, guests=("Gil", "Hal", "Ivy"), crowd=None, **keys):
        plain = {"rules": "tv", "options": PLAIN} if keys.get("format", "jeopardy") == "jeopardy" else {}
        super().__init__(crowd=crowd or {}, **plain | keys)
        for name in guests:
            assert self.join(name, guests[name] if isinstance(guests, dict) else "") == name

    @property
    def crowd(self):
        return self.show.evening.crowd

    @property
    def panel(self):
        return self.view("audience").crowd

    @property
    def response(self):
        return self.view().stage.card.response

    @property
    def points(self):
        scores = standings(self.show).scores
        return {guest.name: int(scores[number]) for number, guest in enumerate(self.crowd.guests, 1)}

    def note(self, *events):
        if events:
            self.director.note(Origin("crowd"), *events)
        return self

    def join(self, name, team="", code="", key=None):
        """The name that the guest is given, or the refusal."""
        events, (reply,) = admit(self.show, [Application(key or f"key {len(self.crowd.guests)}", name, team, code)])
        self.note(*events)
        return reply if isinstance(reply, str) else self.crowd.guest(reply).name

    def answer(self, name, text=None, stamp=None):
        """Gives the correct response by default. Returns the refusal, if any."""
        now, guest = self.director.clock.now(), self.crowd.by_name[name.casefold()]
        text = self.response if text is None else text
        submission = Submission(guest, len(self.crowd.asked), text, now if stamp is None else stamp)
        events, (refusal,) = take_answers(self.show, [submission], now)
        self.note(*events)
        return refusal
