"""The decks and lists that the question editor shows."""

from showctl.formats import Outline, Pile
from showctl.formats.fifth_grader.options import Options

DECKS_TAB, SPARES_TAB = "Decks", "Tiebreaks and spares"


def outline(options: Options, players: int) -> Outline:
    wanted = players * options.spaces_per_grade
    piles = (
        *(Pile(f"Grade {grade}", DECKS_TAB, grade=grade, wanted=wanted) for grade in range(1, 6)),
        Pile("The million", DECKS_TAB, grade="million", wanted=players),
        Pile("Tiebreaks", SPARES_TAB, "tiebreak"),
        Pile("Spares", SPARES_TAB, "spare"),
    )
    return Outline(piles=piles, category_name="Subject")
