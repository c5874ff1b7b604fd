"""Joins what another program did to a sheet with what the editor had not yet saved."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from msgspec import structs

from showctl.content.editing.document import EMPTY, HEAD, PILES, Document, Entry, Spot
from showctl.content.editing.moves import to_spares


def merged(base: Document, ours: Document, theirs: Document) -> tuple[Document, int]:
    """Both began as `base`, whose shape `theirs` still has. Their changes all stand.

    Where both changed one question, ours becomes a spare. Returns the document, and how many did.
    """
    where: dict[Entry, list[Spot]] = {}
    for spot in ours.written():
        where.setdefault(_content(ours.at(spot)), []).append(spot)
    result, spared, rewritten = ours, list[Entry](), list[Entry]()
    for spot, old, new in _changes(base, ours, theirs):
        if same := where.get(_content(old)):
            # We left it alone, though we may have moved it.
            result = result.put(same.pop(same.index(spot) if spot in same else 0), new)
        elif not new.written or _content(new) in where:
            continue
        elif spot.board == PILES:
            result = result.put(spot._replace(row=len(result.piles[spot.column])), new)
        elif result.has(spot):
            spared += [result.lifted(spot)] if result.at(spot).written else []
            result = result.put(spot, new)
        else:
            rewritten.append(new.but(category=theirs.title(spot) or None))
    for spot in base.spots():
        if spot.board != PILES and spot.row == 0 and base.title(spot) != theirs.title(spot):
            result = _retitled(result, spot._replace(row=HEAD), base.title(spot), theirs.title(spot))
    for index, pile in enumerate(result.piles):
        untouched = ours.piles[index] == base.piles[index]
        kept = tuple(entry for entry in pile if entry.written or entry.question.category)
        result = result.with_pile(index, theirs.piles[index] if untouched else kept)
    columns = tuple(dict.fromkeys(theirs.other_columns))
    return structs.replace(to_spares(result, [*rewritten, *spared]), other_columns=columns), len(spared)


def _changes(base: Document, ours: Document, theirs: Document) -> Iterator[tuple[Spot, Entry, Entry]]:
    """What they changed: where, from what, and to what. A list that we left alone is simply taken from them."""
    for spot in base.spots():
        if spot.board != PILES and _content(base.at(spot)) != _content(theirs.at(spot)):
            yield spot, base.at(spot), theirs.at(spot)
    for index, (old, new) in enumerate(zip(base.piles, theirs.piles, strict=True)):
        if ours.piles[index] == old:
            continue
        matcher = SequenceMatcher(None, list(map(_content, old)), list(map(_content, new)), autojunk=False)
        for kind, start, end, their_start, their_end in matcher.get_opcodes():
            if kind != "equal":
                for before, after in zip_longest(old[start:end], new[their_start:their_end], fillvalue=EMPTY):
                    yield Spot(PILES, index, start), before, after


def _retitled(document: Document, spot: Spot, old: str, new: str) -> Document:
    """Renames the column that has the old title, or else the one in the same place."""
    heads = (each._replace(row=HEAD) for each in document.spots() if each.board != PILES and each.row == 0)
    named = [head for head in heads if old and document.title(head) == old]
    spot = named[0] if named and spot not in named else spot
    return document.with_title(spot, new) if document.has(spot) else document


def _content(entry: Entry) -> Entry:
    """An entry without what its place gives it, or what is measured from its media's files."""
    media = {
        name: structs.replace(each, sha256="", hint="")
        for name in ("media", "answer_media")
        if (each := getattr(entry.question, name))
    }
    return entry.but(round=None, cell="", **media)
