"""Which cell comes next: for Tab, for a search, and after the chosen one has gone."""

from showctl.offline import HEAD, PILES, Document, Spot


def typing_order(document: Document) -> list[Spot]:
    """Down each column from its title. A list ends in one empty cell."""
    spots = []
    for spot in document.spots():
        if spot.row == 0 and spot.board != PILES:
            spots.append(spot._replace(row=HEAD))
        spots.append(spot)
    return spots


def after(document: Document, spot: Spot, step: int) -> Spot:
    """A list that has all that a game takes from it is left for the next, unless it has more already."""
    if spot.column == HEAD:
        row = spot.row + step
        return spot._replace(row=row) if HEAD <= row < document.height(spot.board, 0) else Spot(spot.board, 0, HEAD)
    order = typing_order(document)
    position = min(max(order.index(spot) + step, 0), len(order) - 1)
    if step > 0 and (to := order[position]).board == PILES and not document.at(to).written:
        has_enough = 0 < document.outline.piles[to.column].wanted == to.row
        position = min(position + has_enough, len(order) - 1)
    return order[position]


def nearest(document: Document, spot: Spot) -> Spot:
    """The spot, or else the closest that the document has."""
    if spot.board != PILES and not document.boards:
        spot = Spot(PILES, 0, 0)
    board = min(spot.board, len(document.boards) - 1)
    width = len(document.piles if board == PILES else document.boards[board].columns)
    column = min(spot.column, width - 1)
    return Spot(board, column, min(spot.row, document.height(board, column) - 1))


def matching(document: Document, text: str) -> list[Spot]:
    """The cells that have every word."""
    words = text.casefold().split()

    def has_all(spot: Spot) -> bool:
        each = document.at(spot).question if spot.holds_question else None
        texts = (
            (each.category or "", each.clue, each.response, each.notes, *each.choices, *each.accept, *each.reject)
            if each
            else (document.title(spot),)
        )
        whole = "\n".join(texts).casefold()
        return all(word in whole for word in words)

    return list(filter(has_all, typing_order(document)))
