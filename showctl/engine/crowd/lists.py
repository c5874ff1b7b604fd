"""A page of the crowd's answers or guests, with the crew's buttons for each row."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy
from msgspec import structs

from showctl.engine.crowd.groups import Grouping
from showctl.engine.crowd.plan import MAX_GUEST_NAME_CHARACTERS
from showctl.engine.crowd.questions import asked_on_air, counted, question_title
from showctl.engine.crowd.scoring import Standings, standings
from showctl.engine.crowd.state import Crowd
from showctl.engine.crowd.words import plain_text
from showctl.engine.show import Show
from showctl.protocol.actions import Action, Choice, Input
from showctl.protocol.crowd_lists import ROWS_PER_PAGE, AskCrowdList, CrowdList, ListRow, QuestionLine

_searchable = lru_cache(maxsize=16_384)(plain_text)
_action = partial(Action, group="more")
MAX_CHARACTERS_AIRED_UNASKED = 20
"""A row may not show the end of a longer answer."""
DOUBTS = {"slip": "Check: a small slip", "near": "Check: it is close"}


def crowd_list(show: Show, wanted: AskCrowdList, groupings: Mapping[int, Grouping]) -> CrowdList:
    """`groupings` has each question's, by its number."""
    lines = _question_lines(show, groupings)
    parts: dict[str, Any] = {}
    if wanted.kind == "guests":
        parts = _guests(show, wanted)
    elif wanted.kind == "answers" and lines:
        parts = _answers(wanted, lines, groupings)
    return CrowdList(wanted.serial, sum(line.doubtful for line in lines), **parts)


def _question_lines(show: Show, groupings: Mapping[int, Grouping]) -> tuple[QuestionLine, ...]:
    counts, on_air, lines = {asked.id for asked in counted(show)}, asked_on_air(show), []
    for number, grouping in groupings.items():
        asked, doubtful = grouping.asked, grouping.doubtful
        if asked.id in counts:
            state = ""
        elif asked is on_air:
            state = "Open" if asked.is_open else "Closed"
        else:
            state, doubtful = "Not counted", 0
        lines.append(QuestionLine(number, question_title(asked), state, doubtful))
    return tuple(reversed(lines))


def _page(order: Sequence[int], page: int, shown: Sequence[int], row: Callable[[int], ListRow]) -> dict[str, Any]:
    pages = max(1, -(-len(order) // ROWS_PER_PAGE))
    page = min(page, pages - 1)
    in_order = list(order[page * ROWS_PER_PAGE : (page + 1) * ROWS_PER_PAGE])
    ids = list(dict.fromkeys((*shown, *in_order)))[:ROWS_PER_PAGE]
    return {
        "rows": tuple(map(row, ids)),
        "total": len(order),
        "page": page,
        "pages": pages,
        "is_sorted": ids == in_order,
    }


def _answers(
    wanted: AskCrowdList, lines: tuple[QuestionLine, ...], groupings: Mapping[int, Grouping]
) -> dict[str, Any]:
    line = next((each for each in lines if each.id == wanted.question), lines[0])
    latest = lines[0].id
    if 0 < wanted.latest < latest:
        line, latest = (line, wanted.latest) if line.doubtful else (lines[0], latest)
    grouping, is_same = groupings[line.id], line.id == wanted.question
    answers, question, order = grouping.asked.answers, grouping.asked.question, grouping.order.tolist()
    if search := plain_text(wanted.search).strip():
        order = [id for id in order if search in _searchable(answers[id].text)]
    shown = [id for id in wanted.shown if is_same and 0 <= id < len(answers)]
    return _page(order, wanted.page if is_same else 0, shown, lambda id: _answer_row(line.id, grouping, id)) | {
        "questions": lines,
        "question": line.id,
        "latest": latest,
        "clue": question.clue,
        "response": "  |  ".join((question.response, *question.accept)),
    }


def _answer_row(question: int, grouping: Grouping, id: int) -> ListRow:
    asked, group = grouping.asked, grouping.group(id)
    aired, number = asked.aired.get(group.key), str(question)
    # What airs is the spelling on the judge's screen, so a row that is on air keeps that one.
    text, is_doubtful = aired or group.text, group.doubtful and group.entrants > 0

    def ruling(right: bool) -> Action:
        stands = group.right == right and not is_doubtful
        words = ("rule-answer", number, "right" if right else "wrong", text)
        disabled = f"It counts as {words[2]} already" if stands else ""
        return _action(words, words[2].capitalize(), tone="right" if right else "wrong", disabled=disabled)

    airing = _action(("air-answer", number, "off" if aired else "on", text), "Take off" if aired else "Put on air")
    if len(text) > MAX_CHARACTERS_AIRED_UNASKED and not aired:
        airing = structs.replace(airing, tone="danger", confirm=f"Show “{text}” on the display?")
    verdict = f"{'Ruled' if group.ruled else 'Counts as'} {'right' if group.right else 'wrong'}"
    facts = (DOUBTS[group.mark] if is_doubtful else "", verdict, "On air with the response" if aired else "")
    actions = (ruling(True), ruling(False), *(() if asked.question.choices else (airing,)))
    return ListRow(id, f"{group.entrants:,}", text, " · ".join(filter(None, facts)), actions, group.right, is_doubtful)


def _guests(show: Show, wanted: AskCrowdList) -> dict[str, Any]:
    """The best first, and among equals the newest, whose names nobody has looked at yet."""
    crowd, now = show.evening.crowd, standings(show)
    assert crowd
    ranks = numpy.where(now.ranks > 0, now.ranks, len(now.ranks))[1:]
    order = (numpy.lexsort((-numpy.arange(len(ranks)), ranks)) + 1).tolist()
    if search := plain_text(wanted.search).strip():
        found = _found_guests(crowd, search)
        order = [number for number in order if number in found]
    shown = [number for number in wanted.shown if 1 <= number <= len(crowd.guests)]
    tables = tuple(Choice((team.name,), team.name) for team in crowd.plan.teams)
    page = _page(order, wanted.page, shown, lambda number: _guest_row(crowd, now, number, show.game.money))
    return page | {"tables": tables}


def _found_guests(crowd: Crowd, search: str) -> set[int]:
    """By a part of their name or their table's, or by their number. `Table 1` does not also find Table 10."""
    names = {number: plain_text(team.name) for number, team in enumerate(crowd.plan.teams, 1)}
    teams = {number for number, name in names.items() if name == search}
    teams = teams or {number for number, name in names.items() if search in name}
    found = {number for name, number in crowd.by_name.items() if search in _searchable(name)}
    if (digits := search.removeprefix("guest ")).isdecimal():
        found.add(int(digits))
    return found | {number for number, guest in enumerate(crowd.guests, 1) if guest.team in teams}


def _guest_row(crowd: Crowd, now: Standings, number: int, money: Callable[[int], str]) -> ListRow:
    guest, word = crowd.guest(number), str(number)
    table = crowd.plan.teams[guest.team - 1].name if guest.team else ""
    state = "Removed" if guest.removed else "Name hidden" if guest.hidden else ""
    facts = (state, table, "" if guest.removed else money(int(now.scores[number])), f"Guest {number}")
    name = Input("text", "Name", high=MAX_GUEST_NAME_CHARACTERS, value=guest.name)
    confirm = f"Remove {guest.name} from the game? You can let them back."
    actions = (
        _action(("unhide-guest", word), "Unhide") if guest.hidden else _action(("hide-guest", word), "Hide"),
        _action(("rename-guest", word), "Rename", (name,)),
        *([_action(("move-guest", word), "Move", (Input("choice", "Table", value=table),))] if table else []),
        _action(("restore-guest", word), "Let back")
        if guest.removed
        else _action(("remove-guest", word), "Remove", tone="danger", confirm=confirm),
    )
    rank = "" if guest.removed else f"{int(now.ranks[number]):,}"
    return ListRow(number, rank, guest.name, " · ".join(filter(None, facts)), actions)
