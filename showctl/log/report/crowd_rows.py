"""The crowd's results as rows. The names of the tables and their columns are public."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from showctl.log.report.crowd import CrowdResults, QuestionResult

TITLES = {"guest": "Guests", "team": "Tables", "crowd_question": "Crowd questions", "crowd_ruling": "Crowd rulings"}


def crowd_tables(crowd: "CrowdResults") -> dict[str, list[dict[str, Any]]]:
    return {
        "guest": [{"name": e.name, "team": e.team, "score": e.score, "rank": e.rank} for e in crowd.guests],
        "team": [{"name": e.name, "guests": e.guests, "score": e.score, "rank": e.rank} for e in crowd.teams],
        "crowd_question": [
            _about(each) | {"answered": each.answered, "right_responses": each.right, "counts": each.counts}
            for each in crowd.questions
        ],
        "crowd_ruling": [
            _about(each) | {"written": group.text, "answered": group.entrants, "right": group.right}
            for each in crowd.questions
            for group in each.rulings
        ],
    }


def _about(result: "QuestionResult") -> dict[str, Any]:
    opened, question = result.asked.opened, result.asked.question
    return {"game": opened.game, "slot": opened.slot, "clue": question.clue, "correct_response": question.response}
