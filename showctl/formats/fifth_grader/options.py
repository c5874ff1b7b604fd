"""The options, and the two presets."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.formats import MOST_AMOUNT, name_key

Step = Annotated[int, Meta(ge=1, le=MOST_AMOUNT)]
Pawn = Literal["apple", "pencil", "globe", "books", "initials"]
CLASS = ("Juniper", "Otis", "Pippa", "Rafi", "Wren")
UNDERSTUDIES = ("Bodhi", "Clementine", "Indy", "Marlowe", "Suki")
COMMON = {"common": True}


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are the boxed game's."""

    ladder: Annotated[
        tuple[Step, ...],
        Meta(title="Prizes", description="Lowest first: one for each question, and the top prize", extra=COMMON),
    ] = (1000, 2000, 5000, 10_000, 25_000, 50_000, 100_000, 175_000, 300_000, 500_000, 1_000_000)
    spaces_per_grade: Annotated[
        int,
        Meta(ge=1, le=5),
        Meta(
            title="Questions per grade",
            description="In each turn. There must be five times as many prizes, and one more.",
        ),
    ] = 2
    safe_amounts: Annotated[
        tuple[Step, ...],
        Meta(title="Safe amounts", description="Prizes that a player keeps after a wrong answer", extra=COMMON),
    ] = (25_000,)
    classmates: Annotated[
        tuple[str, ...],
        Meta(max_length=15),
        Meta(
            title="Classmates",
            description="Helpers who do not compete, with commas between. With none, the other players help.",
            extra=COMMON,
        ),
    ] = ()
    extra_lives: Annotated[
        int,
        Meta(ge=0, le=9),
        Meta(
            title="Extra lives",
            description="Wrong answers that a player can give and stay in. They do not cover the last question.",
            extra=COMMON,
        ),
    ] = 0
    play_on: Annotated[
        bool,
        Meta(
            title="Play on for fun",
            description="A player who drops out or walks away answers the rest of the questions, for no money",
            extra=COMMON,
        ),
    ] = False
    class_score: Annotated[
        bool,
        Meta(
            title="Score against the class",
            description="Every classmate, or every other player, answers too. They score if at least half are right.",
            extra=COMMON,
        ),
    ] = False
    token: Annotated[
        int,
        Meta(ge=0, le=MOST_AMOUNT),
        Meta(
            title="Helper’s reward",
            description="Paid to a helper whose answer is right",
            extra={"applies": lambda options: not options.classmates},
        ),
    ] = 1000
    walk_away: Annotated[
        Literal["after-cheats", "any-time"],
        Meta(
            title="Walk away",
            description="When a player may leave with their money",
            extra={"labels": {"after-cheats": "Once all three cheats are used", "any-time": "At any time"}},
        ),
    ] = "after-cheats"
    million_cheats: Annotated[
        bool, Meta(title="Cheats at the top", description="Cheats may be used on the last question")
    ] = True
    million_walk: Annotated[
        bool, Meta(title="Walk at the top", description="A player may walk after seeing the last question")
    ] = True
    shuffle: Annotated[bool, Meta(description="Shuffle each deck; otherwise the sheet’s order is kept")] = True
    pawns: Annotated[tuple[Pawn, ...], Meta(description="Each player’s piece on the ladder, in seat order")] = ()

    def amount(self, step: int) -> int:
        """Step 0 is below the ladder."""
        return self.ladder[step - 1] if step else 0

    def safe_amount(self, step: int) -> int:
        """What a turn that is lost on this step pays."""
        return max((safe for safe in self.safe_amounts if safe <= self.amount(step)), default=0)

    def is_safe(self, step: int) -> bool:
        return step > 0 and self.safe_amount(step) > self.safe_amount(step - 1)


PRESETS = {
    "home": Options(),
    "tv": Options(
        classmates=CLASS, token=0, walk_away="any-time", million_cheats=False, million_walk=False, shuffle=False
    ),
}


def classmates(options: Options, players: Sequence[str]) -> Sequence[str]:
    """Nobody chose the preset's names, so one that a player also has gives way."""
    if options.classmates != CLASS:
        return options.classmates
    taken = set(map(name_key, players))
    others = chain(UNDERSTUDIES, (f"Classmate {number}" for number in count(1)))
    free = (name for name in others if name_key(name) not in taken)
    return [next(free) if name_key(name) in taken else name for name in CLASS]
