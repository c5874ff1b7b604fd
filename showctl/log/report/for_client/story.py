"""A few true sentences on how a game's scores went."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from showctl.log.report.for_client.cast import Cast
from showctl.log.report.for_client.model import Brand
from showctl.log.report.for_client.scores import ScoreLine
from showctl.log.report.results import GameResult

LEAD_CHANGES = {1: "The lead changed hands once.", 2: "The lead changed hands twice."}


def story_of(game: GameResult, lines: Sequence[ScoreLine], cast: Cast, brand: Brand, *, decided: bool) -> list[str]:
    """Only what is true both of those who are in the chart, and of everybody who played."""
    if len(lines) < 2:
        return []
    charted, everybody = (
        list(_Story(game, lines, players, cast, brand, decided).sentences())
        for players in (game.state.competitors, lines[-1].scores)
    )
    return [sentence for sentence in charted if sentence in everybody]


@dataclass
class _Story:
    game: GameResult
    lines: Sequence[ScoreLine]
    players: Collection[int]
    cast: Cast
    brand: Brand
    decided: bool

    def sentences(self) -> Iterator[str]:
        if len(self.players) > 1:
            yield from self._lead()
        yield from self._biggest_swing()
        if self.decided:
            yield from self._comeback()
            yield from self._finish()

    def _name(self, player: int, number: int = -1) -> str:
        """Somebody who took over a seat is not credited with what was done in it before."""
        state = self.game.state
        person = state.player(player).person
        name = self.cast[person].name if player in state.scores else ""
        own = self.lines[number].people.get(player) == person or number == -1
        return name if own else self.brand.say("{name}’s seat", name=name)

    def _scores(self, line: ScoreLine) -> dict[int, int]:
        return {player: score for player, score in line.scores.items() if player in self.players}

    def _leader(self, line: ScoreLine) -> int | None:
        """Nobody leads while the highest score is shared, or is not above zero."""
        scores = self._scores(line)
        best = max(scores.values(), default=0)
        leaders = [player for player, score in scores.items() if score == best > 0]
        return leaders[0] if len(leaders) == 1 else None

    def _unadjusted(self, number: int) -> ScoreLine:
        """A line with only what its question did."""
        line, before = self.lines[number], self.lines[number - 1].scores
        return replace(line, scores={player: score + line.paid.get(player, 0) for player, score in before.items()})

    def _lead(self) -> Iterator[str]:
        say, leaders = self.brand.say, [self._leader(line) for line in self.lines]
        changes = len(list(groupby(leader for leader in leaders if leader is not None))) - 1
        if changes > 0:
            yield say(LEAD_CHANGES.get(changes, "The lead changed hands {count} times."), count=changes)
        if (last := leaders[-1]) is None:
            return
        since = max((number + 1 for number, leader in enumerate(leaders) if leader != last), default=0)
        name = self._name(last, since)
        if since == 0:
            yield say("{name} led from the start.", name=name)
        elif self._leader(self._unadjusted(since)) != last:
            return
        elif since == len(leaders) - 1:
            yield say("{name} took the lead on the last question.", name=name)
        else:
            yield say("{name} took the lead on question {number}, and kept it.", name=name, number=since)

    def _biggest_swing(self) -> Iterator[str]:
        swings = [
            (paid, number, player)
            for number, line in enumerate(self.lines)
            for player, paid in line.paid.items()
            if paid and player in self.players
        ]
        if swings:
            paid, number, player = max(swings, key=lambda swing: (abs(swing[0]), swing[1], swing[0]))
            yield self.brand.say(
                "Biggest swing: {name} won {amount} on question {number}."
                if paid > 0
                else "Biggest swing: {name} lost {amount} on question {number}.",
                name=self._name(player, number),
                amount=self.brand.money(abs(paid)),
                number=number,
            )

    def _comeback(self) -> Iterator[str]:
        winners = self.game.state.winners
        if len(winners) != 1:
            return
        every = (self._scores(line) for line in self.lines)
        gaps = [max(scores.values()) - scores[winners[0]] if winners[0] in scores else 0 for scores in every]
        if max(gaps) > 0 and gaps[-1] == 0:
            name = self._name(winners[0], gaps.index(max(gaps)))
            yield self.brand.say(
                "{name} came back from {amount} behind.", name=name, amount=self.brand.money(max(gaps))
            )

    def _finish(self) -> Iterator[str]:
        state, scores = self.game.state, self._scores(self.lines[-1])
        if len(state.winners) != 1 or state.winners[0] not in scores:
            return
        (winner,) = state.winners
        rivals = [score for player, score in state.scores.items() if player != winner]
        if winner == state.tiebreak_winner and scores[winner] in rivals:
            yield self.brand.say("{name} won the tiebreak.", name=self._name(winner))
        elif rivals and (margin := scores[winner] - max(rivals)) > 0:
            yield self.brand.say("{name} won by {amount}.", name=self._name(winner), amount=self.brand.money(margin))
