"""Who gets a link, and how the terminal shows them."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from showctl.engine.show import Show
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.roles import AUDIENCE, Viewer

CODES_ACROSS = 2
COLUMN = 39


class Guest(NamedTuple):
    viewer: Viewer
    label: str
    word: str
    """What commands call them."""
    seat: int | None = None
    """In the present game."""


def guests(show: Show) -> list[Guest]:
    """Everybody in the evening has one link for all of it: the present game's players first, in seat order."""
    names = show.evening.roster.names
    seats = {player.person: player.seat for player in show.real_play.game.players}
    players = [
        Guest(Viewer("player", person), names[person], f"player:{names[person]}", seats.get(person))
        for person in {**seats, **names}
    ]
    crew = [Guest(Viewer("host"), "Host", "host"), Guest(Viewer("scorekeeper"), "Scorekeeper or judge", "scorekeeper")]
    return [*crew, *players, Guest(AUDIENCE, "Overlay", "audience")]


def find_guest(show: Show, word: str) -> Guest:
    """By role, `player:NAME`, a name or a seat."""
    everyone, wanted = guests(show), name_key(word)
    for spelling in (wanted, f"player:{wanted}"):
        for guest in everyone:
            if name_key(guest.word) == spelling:
                return guest
    for guest in everyone:
        if guest.seat and str(guest.seat) == wanted.removeprefix("player:"):
            return guest
    raise Refusal(f"There is no link for '{word}'. Use host, scorekeeper, audience, or a player's name or seat.")


def may_hand_out(viewer: Viewer, guest: Guest) -> bool:
    """The producer hands out every link, and the scorekeeper those of the players."""
    return viewer.role == "producer" or (viewer.role == "scorekeeper" and guest.viewer.role == "player")


def poster(links: Sequence[tuple[str, str]]) -> str:
    """Labelled links as QR codes, side by side in a terminal of 80 columns."""
    blocks = [[*_qr_lines(url), label[: COLUMN - 2], url] for label, url in links]
    return "\n".join(_side_by_side(blocks))


def _side_by_side(blocks: list[list[str]]) -> Iterator[str]:
    across = CODES_ACROSS if all(len(line) < COLUMN for block in blocks for line in block) else 1
    for start in range(0, len(blocks), across):
        yield ""
        for lines in zip(*blocks[start : start + across], strict=True):
            yield "".join(line.ljust(COLUMN) for line in lines).rstrip()


def _qr_lines(url: str) -> list[str]:
    # A restart prints no poster, and must be quick.
    import segno

    text = io.StringIO()
    segno.make_qr(url).terminal(text, border=2, compact=True)
    return text.getvalue().splitlines()
