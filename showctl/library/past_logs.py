"""Finds the questions that a log aired, and how each went."""

from collections.abc import Iterator
from pathlib import Path

from showctl.engine.setup import Question
from showctl.library.airings import Airing
from showctl.library.words import likeness
from showctl.log.reader import LogReader
from showctl.log.report.clues import clue_histories
from showctl.log.report.journal import Clue, Journal, read_journal
from showctl.protocol.disputes import ClueHistory

SIMULATED = ("script", "simulation")


def airings_in(log: Path) -> list[Airing]:
    """A rehearsal airs nothing. A question that was taken back or replaced has still been seen."""
    if LogReader(log).show(at=1).plan.rehearsal:
        return []
    journal = read_journal(log)
    if _is_simulated(journal):
        return []
    run, title = journal.show.id, journal.show.plan.title
    clues = {(clue.game, clue.slot): clue for number, _ in journal.games() for clue in clue_histories(journal, number)}
    shown = list(_shown(journal))
    last = {clue: question for clue, question, _ in shown}
    airings = {}
    for clue, question, wall in shown:
        outcome = _outcome(clues.get(clue)) if question.key == last[clue].key else "replaced while on air"
        airings[likeness(question)] = Airing(likeness(question), run, wall, title, outcome)
    return list(airings.values())


def _is_simulated(journal: Journal) -> bool:
    """Whether `showctl rehearse` or simulated players made it. A command from a real console has an id."""
    records = [entry.record for entry in journal.entries]
    return not any(record.ids for record in records) and any(record.sender in SIMULATED for record in records)


def _shown(journal: Journal) -> Iterator[tuple[Clue, Question, float]]:
    for entry in journal.entries:
        if entry.clue and not entry.practice and (entry.card or entry.record.step):
            slot = entry.card.id if entry.card else entry.clue[1]
            questions = entry.playing.questions
            # A producer's tiebreak shows a spare on a card of its own.
            borrowed = (each for each in questions.values() if entry.card and each.clue == entry.card.text)
            if question := questions.get(slot) or next(borrowed, None):
                yield entry.clue, question, entry.record.wall


def _outcome(clue: ClueHistory | None) -> str:
    if clue is None or clue.undone:
        return "shown, then taken back"
    if clue.voided:
        return "voided"
    verdicts = [response.right for response in clue.responses]
    counts = {"right": verdicts.count(True), "wrong": verdicts.count(False)}
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count) or "no answer"
