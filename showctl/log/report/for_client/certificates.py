"""One certificate for each person who played, with how each of their games went."""

from collections.abc import Iterable, Sequence

from showctl.log.report.for_client.model import Brand, Certificate, GameSummary, Person, Row

PLACES = {2: "Second place", 3: "Third place"}
NO_AWARD = (4, "")


def certificates_of(
    people: Iterable[Person], games: Sequence[GameSummary], overall: Sequence[Row], brand: Brand
) -> list[Certificate]:
    """The winners' come first."""
    ranked = [_certificate(person, games, overall, brand) for person in people]
    return [certificate for _, certificate in sorted(ranked, key=lambda each: each[0])]


def _certificate(
    person: Person, games: Sequence[GameSummary], overall: Sequence[Row], brand: Brand
) -> tuple[int, Certificate]:
    """With the rank of its award."""
    awards, lines = [NO_AWARD], []
    for game in games:
        for row in (row for row in game.rows if row.person == person):
            awards.append(award := _award(game, row, brand))
            right = brand.say("{count} right", count=row.right) if row.right else ""
            score = brand.money(row.score)
            lines.append((game.title, award[1], score) if game.title else (score, right))
    for row in (row for row in overall if row.person == person and row.winner):
        awards.append((0, brand.say("Winner" if sum(each.winner for each in overall) == 1 else "Joint winner")))
        lines.append((brand.say("Overall"), awards[-1][1], brand.money(row.score)))
    rank, words = min(awards)
    texts = [" · ".join(filter(None, parts)) for parts in lines]
    return rank, Certificate(person, words or brand.say("Thanks for playing"), texts)


def _award(game: GameSummary, row: Row, brand: Brand) -> tuple[int, str]:
    """Its rank among awards, and its words. A place needs a game that was won, and points or a right answer."""
    if row.winner:
        return 1, brand.say("Winner" if len(game.winners) == 1 else "Joint winner")
    if game.winners and row.place in PLACES and (row.score > 0 or row.right):
        return row.place, brand.say(PLACES[row.place])
    return NO_AWARD
