"""Written answers, in any game whose format gives `Pens`."""

import re
from collections.abc import Iterator

from showctl.engine.commands.arguments import Argument, Person, Text, player_choice
from showctl.engine.commands.declaration import Button, command
from showctl.engine.common import Transcribed, Withheld, Written
from showctl.engine.format import Events, Pens
from showctl.engine.show import Show
from showctl.engine.wording import possessive
from showctl.protocol.actions import Input
from showctl.protocol.commands import MAX_TEXT_CHARACTERS, Refusal
from showctl.protocol.roles import Viewer

INK = re.compile(r"(?:M\d{1,4} \d{1,3}(?:L\d{1,4} \d{1,3})*)*", re.ASCII)
NO_PENS = "There is no question to answer in writing now."


def _pens(show: Show) -> Pens:
    pens = show.rules.pens(show.game)
    assert pens
    return pens


def _slot(show: Show, writer: int) -> str:
    pens = _pens(show)
    if writer not in pens.writers:
        raise Refusal(f"{show.game.name(writer)} has no answer to write for this question.")
    return pens.slot


def why_not_write(show: Show) -> str:
    pens = show.rules.pens(show.game)
    return NO_PENS if pens is None else "" if pens.open else "Writing time is over."


def _writers(show: Show) -> tuple[int, ...]:
    pens = show.rules.pens(show.game)
    return pens.writers if pens else ()


def _answer(show: Show, label: str, player: int) -> Input:
    return Input("text", label, high=MAX_TEXT_CHARACTERS, value=show.game.writing(_pens(show).slot, player).text)


def _write_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    if viewer.player is not None:
        inputs: tuple[Input, ...] = (_answer(show, "Your answer", viewer.player),)
        yield Button(
            "Write your answer", "", (show.game.name(viewer.player),), inputs, primary=True, player=viewer.player
        )
    elif writers := _writers(show):
        inputs = (player_choice(show.game, writers), Input("text", "Answer", high=MAX_TEXT_CHARACTERS))
        yield Button("Write for a player", "Ctrl+W", inputs=inputs, group="more")


@command(
    "write",
    "A typed answer",
    Person(own=True),
    Text("TEXT"),
    why_not=why_not_write,
    buttons=_write_buttons,
    players=_writers,
    step=False,
    stale="question",
    osc=False,
)
def write(show: Show, player: int, text: str) -> Events:
    yield Written(_slot(show, player), player, text=text)


@command(
    "draw",
    "An answer in finger writing: an SVG path of `M` and `L` in a 1000 by 400 box",
    Person(own=True),
    Argument("PATH"),
    why_not=why_not_write,
    players=_writers,
    step=False,
    stale="question",
    osc=False,
)
def draw(show: Show, player: int, ink: str) -> Events:
    slot = _slot(show, player)
    if not INK.fullmatch(ink):
        raise Refusal("Finger writing must be a path such as M10 20L30 40.")
    yield Written(slot, player, ink=ink)


def _transcribe_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    pens = _pens(show)
    for player in pens.writers:
        if player not in pens.revealed:
            name = show.game.name(player)
            yield Button(
                "Type answer",
                "T",
                (name,),
                (_answer(show, f"{possessive(name)} answer", player),),
                "player",
                player=player,
            )


@command(
    "transcribe",
    "Enters an answer from paper, until it is revealed",
    Person(),
    Text("TEXT"),
    why_not=lambda show: "" if show.rules.pens(show.game) else NO_PENS,
    buttons=_transcribe_buttons,
    stale="question",
    osc=False,
)
def transcribe(show: Show, player: int, text: str) -> Events:
    slot = _slot(show, player)
    if player in _pens(show).revealed:
        raise Refusal(f"{possessive(show.game.name(player))} answer has been revealed.")
    yield Transcribed(slot, player, text)


def why_not_withhold(show: Show) -> str:
    if (pens := show.rules.pens(show.game)) is None:
        return NO_PENS
    withheld = all(show.game.writing(pens.slot, player).withheld for player in pens.writers)
    return "Every answer is already withheld." if withheld else ""


def _withhold_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    pens = _pens(show)
    for player in pens.writers:
        writing = show.game.writing(pens.slot, player)
        if not writing.withheld and (writing.text or writing.ink):
            yield Button("Withhold", "X", (show.game.name(player),), group="player", player=player)


@command(
    "withhold",
    "Keeps an answer off the display, until that is undone",
    Person(),
    why_not=why_not_withhold,
    buttons=_withhold_buttons,
)
def withhold(show: Show, player: int) -> Events:
    slot = _slot(show, player)
    if show.game.writing(slot, player).withheld:
        raise Refusal(f"{possessive(show.game.name(player))} answer is already withheld.")
    yield Withheld(slot, player)


COMMANDS = (write, draw, transcribe, withhold)
