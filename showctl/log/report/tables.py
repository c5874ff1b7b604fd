"""The report as rows. The names of the tables and their columns are public."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from showctl.log.report import crowd_rows
from showctl.log.report.results import GameResult, Results, time_of_day
from showctl.log.report.standings import Standing
from showctl.protocol.disputes import ClueHistory

Cell = str | int | float | bool | datetime | None
Row = dict[str, Cell]
TITLES = {
    "standing": "Standings",
    "left": "Left the game",
    "overall": "Overall",
    "clue": "Clues",
    "response": "Responses",
    "press": "Races",
    "correction": "Corrections",
    "record": "Log",
    "show": "Show",
    **crowd_rows.TITLES,
}


def tables(results: Results) -> dict[str, list[Row]]:
    """By the kind of their rows."""
    games = results.games
    clues = [clue for game in games for clue in game.clues]
    found: dict[str, Iterable[Row]] = {
        "standing": (_game_standing(game, standing) for game in games for standing in game.standings),
        "left": (_leaver(game, leaver) for game in games for leaver in game.leavers),
        "overall": (_standing(standing) | {"games_won": standing.wins} for standing in results.overall),
        **(crowd_rows.crowd_tables(results.crowd) if results.crowd else {}),
        "clue": map(_clue, clues),
        "response": (row for clue in clues for row in _responses(clue)),
        "press": (row for clue in clues for row in _presses(clue)),
        "correction": _lines(results, corrections=True),
        "record": _lines(results, corrections=False),
        "show": [_show(results)],
    }
    mark: Row = {"rehearsal": True} if results.plan.rehearsal else {}
    return {kind: [mark | row for row in rows] for kind, rows in found.items()}


def columns(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _show(results: Results) -> Row:
    return {
        "title": results.plan.title,
        "id": results.show,
        "time_of_day": time_of_day(results.lines[0].record.wall),
        "games": len(results.plan.games),
        "ended": results.ended,
        "rehearsal": results.plan.rehearsal,
        "damage": results.damage,
    }


def _game_standing(game: GameResult, standing: Standing) -> Row:
    row = {"game": game.number, "title": game.plan.title, **_standing(standing), "winner": bool(standing.wins)}
    return row | {key: figure for name, figure in standing.statistics.items() if (key := _key(name)) not in row}


def _leaver(game: GameResult, leaver: Standing) -> Row:
    figures = {name: cell for name, cell in _standing(leaver).items() if name != "place"}
    return {
        "game": game.number,
        **figures,
        "score": None if leaver.successor else leaver.score,
        "replaced_by": leaver.successor,
    }


def _key(name: str) -> str:
    return re.sub(r"\W+", "_", name.casefold()).strip("_")


def _standing(standing: Standing) -> Row:
    return {
        "place": standing.place,
        "player": standing.name,
        "score": standing.score,
        "right_responses": standing.right,
        "wrong_responses": standing.wrong,
        "races_entered": standing.races,
        "races_won": standing.races_won,
        "buzzer_success_percent": standing.buzzer_success,
        "races_early": standing.early,
        "median_reaction_ms": standing.median_reaction_ms,
        "best_reaction_ms": standing.best_reaction_ms,
    }


def _about(clue: ClueHistory) -> Row:
    return {"game": clue.game, "time_of_day": time_of_day(clue.wall), "slot": clue.slot, "title": clue.title}


def _clue(clue: ClueHistory) -> Row:
    return _about(clue) | {
        "round": clue.round,
        "clue": clue.clue,
        "correct_response": clue.response,
        "text": "; ".join(response.text for response in clue.responses),
        "undone": clue.undone,
        "practice": clue.practice,
        "show_seconds": round(clue.time, 3),
        "seq": clue.seq,
        "question_id": clue.question_id,
        "result": clue.result,
        "first_result": clue.first_result,
        "voided": clue.voided,
    }


def _responses(clue: ClueHistory) -> Iterator[Row]:
    for response in clue.responses:
        yield _about(clue) | {
            "player": response.name,
            "written": response.written or ("(by hand)" if response.ink else ""),
            "right": response.right,
            "wager": response.wager,
            "paid": response.paid,
            "overturned": response.overturned,
            "refunded": response.refunded,
            "undone": clue.undone,
            "practice": clue.practice,
            "note": response.note,
            "written_by": response.written_by,
            "withheld": response.withheld,
            "voided": clue.voided,
        }


def _presses(clue: ClueHistory) -> Iterator[Row]:
    for number, race in enumerate(clue.races, 1):
        for press in race.presses:
            yield _about(clue) | {
                "time_of_day": time_of_day(press.wall),
                "race": number,
                "player": press.name,
                "outcome": press.outcome,
                "margin_ms": press.margin_ms,
                "reaction_ms": press.reaction_ms,
                "source": press.source,
                "uncertainty_ms": press.uncertainty_ms,
                "undone": race.undone,
                "practice": clue.practice,
                "seq": press.seq,
                "late_ms": press.late_ms or None,
                "settled": race.settled,
            }


def _lines(results: Results, *, corrections: bool) -> Iterator[Row]:
    for line in results.corrections if corrections else results.lines:
        record = line.record
        yield {
            "game": record.game,
            "time_of_day": time_of_day(record.wall),
            "by": record.sender,
            **({"correction": line.correction} if corrections else {}),
            "text": line.text,
            "reason": line.reason,
            "scores": line.effect,
            "undone": line.undone,
            "practice": line.practice,
            "show_seconds": round(record.time, 3),
            "seq": record.seq,
        }
