"""Each clue of a show with its races and rulings, for the report and for disputes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from showctl.engine.common import Adjusted, signed
from showctl.engine.format import Ruling
from showctl.engine.game import Game
from showctl.engine.races import finish_text, milliseconds
from showctl.engine.records import Pressed
from showctl.engine.registry import find_format
from showctl.engine.setup import Question
from showctl.log.report.journal import Clue, Entry, Journal
from showctl.protocol.disputes import ClueHistory, PressHistory, RaceHistory, ResponseHistory

LEADING = ("won", "tied")


def clue_histories(journal: Journal, number: int) -> list[ClueHistory]:
    """Those of one game, in the order of play."""
    game = dict(journal.games())[number]
    rulings = find_format(journal.show.plan.games[number - 1].format).rulings(game)
    by_clue: dict[Clue, list[Entry]] = defaultdict(list)
    for entry in journal.entries:
        if entry.clue and entry.clue[0] == number:
            by_clue[entry.clue].append(entry)
    histories = [_history(journal, game, clue, entries, rulings.get(clue[1])) for clue, entries in by_clue.items()]
    return sorted(histories, key=lambda history: history.seq)


def _history(
    journal: Journal, game: Game, clue: Clue, entries: list[Entry], rulings: Sequence[Ruling] | None
) -> ClueHistory:
    number, slot = clue
    steps = [entry for entry in entries if entry.record.step and not entry.undone]
    first = (steps or entries)[0]
    question = game.questions.get(slot, Question("", ""))
    title, text, response = question.category or f"Question {slot}", question.clue, question.response
    if cards := [entry.card for entry in entries if entry.card and not (steps and entry.undone)]:
        card = cards[-1]
        stake = "" if card.stake in card.heading else card.stake
        title = ", ".join(filter(None, (card.heading, stake))) or title
        asked_with = question.media if question.answer_media else card.media
        media = f"[{asked_with.kind}: {asked_with.file.name}]" if asked_with else ""
        text = "\n".join(filter(None, (media, card.text, " / ".join(card.choices))))
        response = card.response or response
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
        tuple(_races(journal, entries)),
        tuple(
            _responses(
                journal, game, slot, (steps or entries)[-1], _rulings_seen(steps) if rulings is None else rulings
            )
        ),
        first.practice,
        undone=not steps,
        question_id=question.key if slot in game.questions else "",
    )


def _rulings_seen(steps: list[Entry]) -> Iterator[Ruling]:
    """Where a format keeps no rulings, its cues and its scores tell of them."""
    for entry in steps:
        if any(isinstance(event, Adjusted) for event in entry.record.events):
            continue
        verdicts = {player: change > 0 for player, change in entry.changes.items()} | {
            seated.id: cue.name == "right"
            for cue in entry.record.cues
            if cue.name in ("right", "wrong") and (seated := entry.game.in_seat(cue.seat or 0))
        }
        for player, right in verdicts.items():
            paid = entry.changes.get(player, 0)
            yield Ruling(player, right, paid, abs(paid))


def _responses(
    journal: Journal, game: Game, slot: str, last: Entry, rulings: Iterable[Ruling]
) -> Iterator[ResponseHistory]:
    """Each belongs to whoever had that place at the clue's last step."""
    writers = [player for each, player in game.writings if each == slot]
    for ruling in rulings:
        (person, name), writing = journal.person(ruling.player, last), game.writing(slot, ruling.player)
        text = f"{name} {'right' if ruling.right else 'wrong'}"
        text += f", {signed(game, ruling.paid)}" if ruling.paid else ""
        text += f" on a wager of {game.money(ruling.stake)}" if ruling.wagered else ""
        text += (" (overturned)" if ruling.overturned else "") + (" (refunded)" if ruling.refunded else "")
        wager = ruling.stake if ruling.wagered else None
        flags = ruling.overturned, ruling.refunded
        writers = [player for player in writers if player != ruling.player]
        yield ResponseHistory(
            ruling.player, name, ruling.right, ruling.paid, wager, writing.text, writing.ink, *flags, text, person
        )
    for player in last.game.players:
        writing = game.writing(slot, player.id)
        if player.id in writers and (writing.text or writing.ink):
            person, name = journal.person(player.id, last)
            text = f"{name} wrote an answer"
            yield ResponseHistory(player.id, name, None, 0, None, writing.text, writing.ink, False, False, text, person)


def _races(journal: Journal, entries: list[Entry]) -> Iterator[RaceHistory]:
    races: dict[int, list[tuple[Entry, Pressed]]] = defaultdict(list)
    for entry in entries:
        for event in entry.record.events:
            if isinstance(event, Pressed) and event.outcome != "closed":
                races[event.race].append((entry, event))
    for race, presses in races.items():
        leaders = {press.player: entry for entry, press in presses if press.outcome in LEADING}
        # A race that nobody won stands or falls with the step that its last press followed.
        step = next(iter(leaders.values()), None) or presses[-1][0].step
        undone = step is not None and step.undone
        later = (entry for entry in entries if step and entry.record.seq >= step.record.seq and not entry.undone)
        winner = None if undone else next((entry.responding for entry in later if entry.responding in leaders), None)
        if len(leaders) == 1:
            (winner,) = leaders
        yield RaceHistory(tuple(_presses(journal, presses, journal.openings.get(race))), winner, undone)


def _presses(journal: Journal, presses: list[tuple[Entry, Pressed]], opened: float | None) -> Iterator[PressHistory]:
    telling: dict[tuple[int, str], tuple[Entry, Pressed]] = {}
    for entry, press in sorted(presses, key=lambda each: each[1].stamp):
        if press.outcome == "early" or (press.player, press.outcome) not in telling:
            telling[press.player, press.outcome] = entry, press
    for entry, press in sorted(telling.values(), key=lambda each: each[1].stamp):
        record, (person, name) = entry.record, journal.person(press.player, entry)
        yield PressHistory(
            record.seq,
            record.wall - (record.time - press.stamp),
            press.player,
            name,
            press.outcome,
            finish_text(name, press, opened),
            press.margin_ms,
            None if opened is None else milliseconds(press.stamp - opened),
            press.source,
            press.uncertainty_ms,
            person,
        )
