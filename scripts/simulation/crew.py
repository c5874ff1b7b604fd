"""The people: they play the show through whatever their screens offer, and take the default when asked."""

import shlex
from itertools import count

from showctl.engine.show import Show
from showctl.engine.simulation import fill, next_moves
from showctl.protocol.actions import Action
from simulation.clients import Client
from simulation.desk import Desk
from simulation.history import BrokenPromise, History
from simulation.laptop import Trace
from simulation.luck import Luck
from simulation.promises import Answered, Promises
from simulation.venue import TRIGGER, Venue

PHONES = 2
REPEAT_SECONDS = 0.25
"""After this, somebody who has seen nothing come of a move tries again."""
CHOICES = ("take-over", "keep-game")
SHORTCUTS = ("to-final", "end-turn")
"""Most shows hurry to their end once the storm is over, which saves the simulation's time too."""
BY_OSC = {"next", "pick", "arm", "pass", "right", "wrong"}
WHIMS = {"undo": 1, "redo": 1, "end-game": 0.02, "to-final": 0.1, "end-round": 0.1, "add-player": 0.05, "rename": 0}
"""Mostly undo and redo, and seldom what would cut the game short."""


class Crew:
    def __init__(
        self, venue: Venue, desk: Desk, history: History, promises: Promises, luck: Luck, trace: Trace
    ) -> None:
        self._venue, self._desk, self._history, self._promises = venue, desk, history, promises
        self._luck, self._chance, self._trace = luck, luck.chance, trace
        self._timeline = venue.room.timeline
        self._numbers = count(1)
        self._seated: dict[int, Client] = {}
        """Each person's newest phone."""
        self._played_on: Show | None = None
        self._played_at = self._thinking_until = 0.0
        self._thought_about: object = None
        self._asked_since: dict[Client, float] = {}
        self._is_short_of_time = luck.chance.random() < 0.8
        self._patience = luck.chance.uniform(0.5, 4)

    def take_turn(self) -> None:
        self._answer_questions()
        consoles = [console for console in self._venue.consoles if console.is_on_air]
        if consoles:
            console = self._chance.choice(consoles)
            self._look_after_phones(consoles[-1])
            self._play(console, consoles)
            if self._luck.strikes(0.15, "whims"):
                self._indulge(self._chance.choice([*consoles, *self._seated.values()]))

    def _play(self, console: Client, consoles: list[Client]) -> None:
        assert console.view
        show = self._history.of(console.view).show
        if self._is_thinking(show):
            return
        self._played_on, self._played_at = show, self._timeline.now
        is_hurried = self._is_short_of_time and not self._luck.stormy
        offered = {action.words[0] for action in console.view.actions if not action.disabled}
        shortcuts = [verb for verb in SHORTCUTS if is_hurried and verb in offered]
        moves = shortcuts[:1] or next_moves(show, self._chance)
        if not moves and not show.ended:
            raise BrokenPromise(f"the show cannot be finished: there is no way forward from record {show.seq}")
        for move in moves:
            verb, *words = shlex.split(move)
            if verb in ("write", "answer") and len(words) > (verb == "write"):
                words[-1] = f"<written {next(self._numbers)}>"
            if verb == "buzz":
                self._press(show, words)
            elif verb in BY_OSC and self._luck.strikes(0.15, "commands sent by OSC"):
                self._send_osc(console, verb, words)
            elif not ((phone := self._phone_for(show, verb, words)) and self._order(phone, [verb, *words])):
                self._order(console, [verb, *words])
                if self._luck.strikes(0.15, "double presses"):
                    self._order(self._chance.choice(consoles), [verb, *words])

    def _is_thinking(self, show: Show) -> bool:
        """Now and then nobody acts while a timer runs, so that it can run out."""
        timer, now = show.timer, self._timeline.now
        if show is self._played_on and now - self._played_at < REPEAT_SECONDS:
            return True
        if timer and timer.since is not None and timer.id != self._thought_about:
            self._thought_about = timer.id
            if self._luck.stormy and self._chance.random() < 0.35:
                self._thinking_until = now + timer.left * self._chance.uniform(0.8, 1.3)
        return now < self._thinking_until and bool(timer and timer.since is not None)

    def _press(self, show: Show, presses: list[str]) -> None:
        venue = self._venue
        for press in presses:
            name, _, milliseconds = press.rpartition("@")
            player = next(each for each in show.game.players if each.name == name)
            sources = [venue.display, venue.reader, self._chance.choice(venue.consoles)]
            sources += [self._seated[player.person]] * 2 if player.person in self._seated else []
            source = self._chance.choice(sources)
            source.after(int(milliseconds) / 1000, source.press, player.seat)

    def _send_osc(self, console: Client, verb: str, words: list[str]) -> None:
        """The desk's operator may not have pointed it at the laptop that took over."""
        host = self._chance.choice(self._venue.laptops).host
        if verb == "next" and self._chance.random() < 0.5:
            self._desk.send(host, TRIGGER)
        else:
            self._desk.send(host, f"/showctl/{verb}", *words)

    def _phone_for(self, show: Show, verb: str, words: list[str]) -> Client | None:
        """That of the player whose move it is, who may be able to make it."""
        game = show.game
        is_named = verb in ("write", "wager")
        players = (each for each in game.players if (each.name == words[0] if is_named else each.id == game.control))
        return next((self._seated.get(player.person) for player in players), None)

    def _indulge(self, client: Client) -> None:
        """Presses any button at all, or a buzzer out of turn."""
        if not (client.is_on_air and client.view):
            return
        offered = [each for each in client.view.actions if self._chance.random() < WHIMS.get(each.words[0], 0.2)]
        if self._chance.random() < 0.4:
            offered = [each for each in offered if each.words[0] in ("undo", "redo")]
        if self._chance.random() < 0.15:
            client.run(client.press, 1)
        elif offered:
            self._order(client, shlex.split(fill(self._chance.choice(offered), client.view.stage, self._chance)))

    def _look_after_phones(self, console: Client) -> None:
        """Hands out links, and approves a phone that a player has changed to."""
        assert console.view
        rows = [row for section in console.sections for row in section.rows if row.link and row.label[0].isdigit()]
        people = {name: person for person, name in self._history.of(console.view).show.evening.roster.names.items()}
        for row in rows[:PHONES]:
            person = people.get(row.label.partition(". ")[2])
            old = self._seated.get(person or 0)
            if person and (len(self._seated) < PHONES if old is None else self._luck.strikes(0.003, "phones changed")):
                if old:
                    old.kill()
                self._seated[person] = self._venue.open_link(row.link.rpartition("/")[2], person)
        for action in console.status_actions():
            if action.words[0] == "approve" and self._chance.random() < 0.3:
                self._give(console, action)

    def _answer_questions(self) -> None:
        """Whoever is asked to take over, or to choose a game, waits a while and then presses the main button."""
        now, consoles = self._timeline.now, self._venue.consoles
        is_dark = not any(console.is_on_air for console in consoles)
        for console in consoles:
            offers = (each for each in console.status_actions() if each.primary and each.words[0] in CHOICES)
            offer = next(offers, None)
            rows = (row for section in console.sections if offer in section.actions for row in section.rows)
            if offer and (offer.words[0] == "keep-game" or is_dark or any(row.health == "lost" for row in rows)):
                if now - self._asked_since.setdefault(console, now) > self._patience:
                    self._asked_since.clear()
                    self._patience = self._chance.uniform(0.5, 4) if self._luck.stormy else 4
                    self._choose(console, offer)
            else:
                self._asked_since.pop(console, None)
                if offer and self._luck.strikes(0.002, "takeovers with nothing wrong"):
                    self._choose(console, offer)

    def _choose(self, console: Client, action: Action) -> None:
        self._trace(f"{console} presses '{' '.join(action.words)}', having been asked: {action.confirm}")
        if action.words[0] == "keep-game":
            self._promises.note_choice(action.confirm)
        self._give(console, action)

    def _order(self, client: Client, words: list[str]) -> bool:
        """An operator can press only what their own screen shows, however old it is."""
        actions = [each for each in client.view.actions if each.words[0] == words[0]] if client.view else []
        offered = max(actions, key=lambda each: list(each.words) == words[: len(each.words)], default=None)
        if offered:
            self._give(client, offered, words)
        return offered is not None

    def _give(self, client: Client, action: Action, words: list[str] | None = None) -> None:
        given = tuple(words or action.words)
        self._luck.counts["commands"] += 1
        client.order(given, action.token, lambda reply: self._promises.note_reply(Answered(given, action.token, reply)))
