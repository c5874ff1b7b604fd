"""Each clue of a show with its races, rulings and result, for the report and for disputes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from showctl.engine.common import signed
from showctl.engine.format import AnyFormat, Ruling
from showctl.engine.game import Game
from showctl.engine.registry import rules_of
from showctl.engine.setup import Question
from showctl.engine.side_game import SIDE_GAME
from showctl.engine.wording import possessive
from showctl.log.report.journal import Clue, Entry, Journal
from showctl.log.report.people import Holders, answerers, named, wagerer
from showctl.log.report.races import race_histories
from showctl.protocol.disputes import ClueHistory, ResponseHistory

WITHHELD_REMARK = " (answer withheld)"


def clue_histories(journal: Journal, number: int) -> list[ClueHistory]:
    """Those of one game, in the order of play."""
    game = dict(journal.games())[number]
    rules = rules_of(journal.show.plan.games[number - 1])
    by_clue: dict[Clue, list[Entry]] = defaultdict(list)
    for entry in journal.entries:
        if entry.clue and entry.clue[0] == number:
            by_clue[entry.clue].append(entry)
    histories = [_history(journal, rules, game, clue, entries) for clue, entries in by_clue.items()]
    if game.by_crowd:
        from showctl.log.report.contest import with_contest_results

        histories = with_contest_results(journal.show, number, histories)
    return sorted(histories, key=lambda history: history.seq)


def _history(journal: Journal, rules: AnyFormat, game: Game, clue: Clue, entries: list[Entry]) -> ClueHistory:
    number, slot = clue
    steps = [entry for entry in entries if entry.record.step and not entry.undone]
    standing = [entry for entry in entries if not (steps and entry.undone)]
    first = (steps or entries)[0]
    question = game.questions.get(slot, Question("", ""))
    title, text, response = question.category or f"Question {slot}", question.clue, question.response
    if shown := next((entry for entry in reversed(standing) if entry.card), None):
        card = shown.card
        assert card
        title = shown.title or title
        asked_with = question.media if question.answer_media else card.media
        media = f"[{asked_with.kind}: {asked_with.file.name}]" if asked_with else ""
        text = "\n".join(filter(None, (media, card.text, " / ".join(card.choices))))
        response = card.response or response
    people = answerers(standing, slot)
    game = named(journal, game, people)
    rulings = rules.rulings(game).get(slot)
    voided = slot in rules.voided(game)
    ruled = _rulings_seen(steps) if rulings is None else rulings
    responses = _Responses(journal, game, slot, people, first, voided).all(ruled)
    result = aired = ""
    if revealed := next((step for step in steps if step.card and step.card.revealed), None):
        judge: AnyFormat = SIDE_GAME if revealed.side_game else rules
        _, aired = judge.result(named(journal, revealed.playing, people), slot)
        result = aired if revealed.side_game else rules.result(game, slot)[1]
    return ClueHistory(
        number,
        slot,
        first.record.seq,
        first.record.time,
        first.record.wall,
        first.round,
        title,
        text,
        response,
        tuple(race_histories(journal, entries)),
        tuple(responses),
        first.practice,
        undone=not steps,
        question_id=question.key if slot in game.questions else "",
        result=result,
        first_result="" if aired == result else aired,
        voided=voided,
    )


def _rulings_seen(steps: list[Entry]) -> Iterator[Ruling]:
    """Where a format keeps no rulings, its cues and its scores tell of them."""
    for entry in steps:
        for player, right in entry.verdicts.items():
            paid = entry.changes.get(player, 0)
            yield Ruling(player, right, paid, abs(paid))


@dataclass
class _Responses:
    """Those of one clue."""

    journal: Journal
    game: Game
    slot: str
    people: Holders
    first: Entry
    voided: bool

    def all(self, rulings: Iterable[Ruling]) -> Iterator[ResponseHistory]:
        """The rulings, and then the written answers that had none."""
        ruled: Sequence[Ruling] = list(rulings)
        yield from (self._response(ruling.player, ruling) for ruling in ruled)
        for player in self.people:
            writing = self.game.writing(self.slot, player)
            if (writing.text or writing.ink) and all(ruling.player != player for ruling in ruled):
                yield self._response(player, None)

    def _name(self, player: int) -> str:
        return self.journal.show.evening.roster.names[self.people[player]]

    def _response(self, player: int, ruling: Ruling | None) -> ResponseHistory:
        writer = ruling.written_by if ruling and ruling.written_by else player
        name, writing = self._name(player), self.game.writing(self.slot, writer)
        text = f"{name} {self._ruling_text(ruling) if ruling else 'wrote an answer'}"
        return ResponseHistory(
            player,
            name,
            right=ruling.right if ruling else None,
            paid=ruling.paid if ruling else 0,
            wager=ruling.stake if ruling and ruling.wagered else None,
            written=writing.text,
            ink=writing.ink,
            overturned=bool(ruling and ruling.overturned),
            refunded=bool(ruling and ruling.refunded),
            text=text + WITHHELD_REMARK if writing.withheld else text,
            person=self.people[player],
            note=ruling.note if ruling else "",
            written_by="" if writer == player else self._name(writer),
            withheld=writing.withheld,
        )

    def _ruling_text(self, ruling: Ruling) -> str:
        text = "right" if ruling.right else "wrong"
        text += f", {signed(self.game, ruling.paid)}" if ruling.paid else ""
        if ruling.wagered:
            person, names = wagerer(ruling.player, self.first), self.journal.show.evening.roster.names
            whose = "a" if person is None or person == self.people[ruling.player] else possessive(names[person])
            text += f" on {whose} wager of {self.game.money(ruling.stake)}"
        remarks = ruling.note, "overturned" if ruling.overturned else "", "refunded" if ruling.refunded else ""
        return text + "".join(f" ({remark})" for remark in (*remarks, "void" if self.voided else "") if remark)
