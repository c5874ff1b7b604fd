"""Scripts: commands, waits and expectations, one to a line."""

import math
import shlex
from collections.abc import Sequence
from typing import Protocol

from showctl.protocol.commands import MAX_COMMAND_CHARACTERS, Command, Refusal, name_key, whole_number
from showctl.protocol.relay_wire import KEY_SHAPE
from showctl.protocol.views import Summary

MAX_NEXT_COMMANDS = 1000
MAX_WAIT_SECONDS = 86_400
EXPECTATIONS = "expect score PLAYER N, control PLAYER, responding PLAYER|none or winners PLAYER...|none"


class Performer(Protocol):
    """A live show or a rehearsal."""

    def send(self, command: Sequence[str]) -> object: ...

    def state(self) -> Summary: ...

    def wait(self, seconds: float) -> None: ...


def play_script(text: str, name: str, show: Performer) -> None:
    """Raises `Refusal`, naming the first line that fails."""
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if words := _split(line):
                play_line(words, show)
        except Refusal as error:
            raise Refusal(f"{name} line {number}: {KEY_SHAPE.sub('KEY', line.strip())[:100]}: {error}") from None


def _split(line: str) -> list[str]:
    """As in a shell, `#` begins a comment only at the start of a word."""
    if len(line) > MAX_COMMAND_CHARACTERS:
        raise Refusal(f"A line may have at most {MAX_COMMAND_CHARACTERS:,} characters.")
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace += "\u00a0"
    words = []
    try:
        while not line[lexer.instream.tell() :].lstrip().startswith("#") and (word := lexer.get_token()) is not None:  # type: ignore[attr-defined]
            words.append(word)
    except ValueError as error:
        raise Refusal(f"{error}. Put text that has an apostrophe in double quotes.") from None
    return words


def play_line(words: list[str], show: Performer) -> None:
    command = Command.of(words)
    match command.verb:
        case "until":
            _until(command.arguments("COMMAND|end")[0].casefold(), show)
        case "wait":
            show.wait(_seconds(*command.arguments("SECONDS")))
        case "refuse":
            command.arguments("LINE...")
            if command.words[0].casefold() == "refuse":
                raise Refusal("Write 'refuse' once.")
            try:
                play_line(list(command.words), show)
            except Refusal:
                return
            raise Refusal("It was carried out.")
        case "expect":
            _expect(command.words, show.state())
        case _:
            show.send(words)


def _until(goal: str, show: Performer) -> None:
    for _ in range(MAX_NEXT_COMMANDS):
        state = show.state()
        if state.over if goal == "end" else goal in state.offered:
            return
        if "next" not in state.offered:
            break
        show.send(["next"])
    raise Refusal(f"'next' does not lead there. On offer: {', '.join(state.offered)}.")


def _seconds(word: str) -> float:
    try:
        seconds = float(word)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= MAX_WAIT_SECONDS:
        raise Refusal(f"Give a number of seconds from 0 to {MAX_WAIT_SECONDS:,}, such as 0.5.")
    return seconds


def _expect(words: Sequence[str], state: Summary) -> None:
    actual: object
    match [*map(str.casefold, words[:1]), *words[1:]]:
        case ["score", player, amount]:
            if (actual := state.scores.get(name := _name(player, state))) is None:
                raise Refusal(f"{name} helps, and does not compete.")
            met = actual == whole_number(amount, "A score", -(10**12) + 1, 10**12 - 1)
        case ["control" | "responding" as what, player]:
            actual = getattr(state, what)
            met = _names([player], state) == ({actual} if actual else set())
        case ["winners", *players] if players:
            actual = ", ".join(state.winners) or None
            met = _names(players, state) == set(state.winners)
        case _:
            raise Refusal(f"Write it as: {EXPECTATIONS}")
    if not met:
        raise Refusal(f"It is {'none' if actual is None else actual}.")


def _names(words: Sequence[str], state: Summary) -> set[str]:
    return set() if [word.casefold() for word in words] == ["none"] else {_name(word, state) for word in words}


def _name(word: str, state: Summary) -> str:
    by_seat = {str(seat): name for seat, name in enumerate(state.seats, 1)}
    known = by_seat | {name_key(name): name for name in state.seats or (*state.scores, *state.winners)}
    if name_key(word) not in known:
        raise Refusal(f"There is no player '{word}'. The players are {', '.join(state.seats or state.scores)}.")
    return known[name_key(word)]
