"""Moves, adds and clears questions. One that is pushed out of its place goes to the last list, the spares."""

from collections.abc import Iterable, Sequence

from showctl.content.editing.document import EMPTY, HEAD, PILES, Document, Entry, Spot, inserted, pile_for, replaced


def cleared(document: Document, spot: Spot) -> Document:
    if spot.board == PILES:
        return document.with_pile(spot.column, replaced(document.piles[spot.column], spot.row))
    return document.with_title(spot, "") if spot.row == HEAD else document.put(spot, EMPTY)


def moved(document: Document, source: Spot, target: Spot) -> Document:
    """A question makes room for itself in a list, and changes places with one on a board or in a full list."""
    entry = document.lifted(source)
    if source == target or not (entry.written or source.board != PILES):
        return document
    if target.board == PILES and (source[:2] == target[:2] or not _is_full(document, target.column)):
        return _added_at(cleared(document, source), target, entry) if entry.written else document
    other = document.lifted(target)
    document = _in_place(document, target, entry)
    return _in_place(document, source, other)


def added(document: Document, start: Spot, entries: Sequence[Entry]) -> Document:
    """Puts questions down from a spot. On a board they go on in the next column, as does each new category."""
    entries = _with_unused_ids(document, entries)
    if start.board == PILES:
        for offset, entry in enumerate(entries):
            if _is_full(document, start.column) and offset:
                document = to_spares(document, [entry])
            elif _is_full(document, start.column):
                document = to_spares(document, [document.lifted(start)]).put(start, entry)
            else:
                document = _added_at(document, start._replace(row=max(start.row, 0) + offset), entry)
        return document
    spot, category = Spot(start.board, max(start.column, 0), max(start.row, 0)), None
    for entry in entries:
        changes = category and entry.question.category not in (None, category)
        if spot.row and (changes or not document.has(spot)):
            spot = Spot(spot.board, spot.column + 1, 0)
        category = entry.question.category or category
        if document.has(spot):
            document = _in_place(to_spares(document, [document.lifted(spot)]), spot, entry)
            spot = spot._replace(row=spot.row + 1)
        else:
            document = to_spares(document, [entry])
    return document


def combined(document: Document, other: Document) -> Document:
    """Adds another document's categories to empty columns, on the same board if it has one, and its lists to ours."""
    taken = {document.at(spot).question.id.casefold() for spot in document.written()} - {""}
    for spot in list(other.written()):
        if other.at(spot).question.id.casefold() in taken:
            other = other.edit(spot, id="")
    for number, board in enumerate(other.boards):
        for index, column in enumerate(board.columns):
            empty = (
                Spot(each, place, HEAD)
                for each, ours in enumerate(document.boards)
                for place, candidate in enumerate(ours.columns)
                if candidate.is_empty and not column.is_empty
            )
            head = min(empty, key=lambda spot: (spot.board != number, spot), default=None)
            document = document.with_title(head, column.title) if head else document
            for row in range(len(column.cells)):
                entry = other.lifted(Spot(number, index, row))
                if head and document.has(spot := head._replace(row=row)):
                    document = document.put(spot, entry)
                else:
                    document = to_spares(document, [entry])
    return to_piles(document, (entry for pile in other.piles for entry in pile))


def to_piles(document: Document, entries: Iterable[Entry]) -> Document:
    """Adds each entry to the list that its round or grade names."""
    piles = [list(pile) for pile in document.piles]
    for entry in entries:
        index = pile_for(document.outline, entry.question)
        most = document.outline.piles[index].most
        piles[-1 if most is not None and len(piles[index]) >= most else index].append(entry.but(place=""))
    for index, pile in enumerate(piles):
        document = document.with_pile(index, tuple(pile))
    return document


def to_spares(document: Document, entries: Iterable[Entry]) -> Document:
    last = len(document.piles) - 1
    for entry in entries:
        if entry.written:
            document = document.put(Spot(PILES, last, len(document.piles[last])), entry)
    return document


def _in_place(document: Document, spot: Spot, entry: Entry) -> Document:
    """A value stays with its cell, and a column with no title takes the question's category."""
    if not entry.written:
        return cleared(document, spot)
    if spot.board == PILES:
        return document.put(spot, entry)
    if not document.title(spot):
        document = document.with_title(spot, entry.question.category or "")
    return document.put(spot, entry.but(value=document.at(spot).question.value, grade=None))


def _added_at(document: Document, spot: Spot, entry: Entry) -> Document:
    pile = document.piles[spot.column]
    spot = spot._replace(row=min(max(spot.row, 0), len(pile)))
    return document.with_pile(spot.column, inserted(pile, spot.row, EMPTY)).put(spot, entry)


def _is_full(document: Document, index: int) -> bool:
    most = document.outline.piles[index].most
    return most is not None and len(document.piles[index]) >= most


def _with_unused_ids(document: Document, entries: Sequence[Entry]) -> list[Entry]:
    """No two questions may have one id, so a copy goes without."""
    taken = {document.at(spot).question.id.casefold() for spot in document.written()}
    unique = []
    for entry in entries:
        unique.append(entry.but(id="") if entry.question.id.casefold() in taken else entry)
        taken.add(entry.question.id.casefold())
    return unique
