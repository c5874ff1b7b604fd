"""Reads a table that has one row per question."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, zip_longest

from showctl.content.sheets import choices
from showctl.content.sheets.answer_keys import IN_WORDS, Keying, decide_keying, stated_keying
from showctl.content.sheets.cells import clean, read_heading
from showctl.content.sheets.header import Header, column_name
from showctl.content.sheets.own_sheets import TOTALS
from showctl.content.sheets.read_as import KEY_REMEDY, columns_remedy
from showctl.content.sheets.reading import Draft, Sheet
from showctl.content.sheets.table import Table
from showctl.content.wording import quoted

SAMPLE_ROWS = 200
_LETTER = re.compile(r"[^\W\d]{2}")
_PLAIN_FIELDS = (
    "round", "category", "value", "daily_double", "grade", "notes", "show", "difficulty", "accept", "reject",
    "media_start", "media_end", "media_layout", "answer_media_start", "answer_media_end", "answer_media_layout",
    "cell", "crowd",
)  # fmt: skip
# These cells repeat from row to row.
_clean = lru_cache(maxsize=1024)(clean)
_AS_QUESTION = re.compile(r"(?:what|who|where|when)(?:['’]s| is| are| was| were)\b", re.IGNORECASE)
_POINTER = re.compile(r"\b(?:this|these|he|she|his|her|it|its)\b", re.IGNORECASE)


class QuestionList:
    def __init__(self, table: Table, header: Header, sheet: Sheet) -> None:
        self.table, self.header, self.sheet = table, header, sheet
        self.columns = columns = header.columns
        if "subject" in columns and ("grade" in columns or "category" not in columns):
            columns["category"] = columns["subject"]
        columns.pop("subject", None)
        self.choice_columns = self._choice_columns()
        self._describe_header()
        if header.assumed_order:
            self._consider_swapping()
        self.keying = self._keying() if self.choice_columns else Keying()
        self.plain = [(name, columns[name][0]) for name in _PLAIN_FIELDS if name in columns]
        self.width = max(column for found in columns.values() for column in found) + 1

    def drafts(self, **given: str) -> Iterator[Draft]:
        """Yields each row. `given` is what a tab's name says. Rounds, grades and categories fill empty cells below."""
        above = Draft("", **given)  # type: ignore[arg-type]
        usual, titles = self._usual_width(), {name.casefold() for name in self.header.names if name}
        category = given.get("category", "")
        for index in range(self.header.row + 1, len(self.table.rows)):
            row = self.table.rows[index]
            if not any(row):
                continue
            draft = self.draft(index)
            if self.table.ours:
                # Only joining two of our sheets makes such a row: no question has the word Media for its file.
                if draft.media == "Media" and list(map(clean, row)) == self.header.names:
                    continue
            elif not (draft.clue and draft.response) and (heading := self._heading(row, draft)) is not None:
                draft = Draft("", **heading)  # type: ignore[arg-type]
            elif _is_header_or_totals(draft, titles):
                if draft.clue in TOTALS and {draft.round, draft.grade, draft.category} - TOTALS - {""}:
                    self.sheet.warn(draft.place, "This was taken for a row of totals. To play it, reword the clue.")
                continue
            if not self.table.records:
                _fill_down(draft, above, category)
                above = draft
            if self.sheet.keeps_everything and draft.place:
                draft.others = self._others(index)
            elif not (draft.clue or draft.response):
                continue
            if len(row) > usual and self.table.typed and self._is_shifted(draft.place, row, usual):
                continue
            if self.table.doubts:
                self._report_doubts(index)
            if self.add_choices(draft, index):
                yield draft

    def draft(self, index: int) -> Draft:
        row = self.table.rows[index]
        if len(row) < self.width:
            row = row + [""] * (self.width - len(row))
        clue, response = row[self.columns["clue"][0]], row[self.columns["response"][0]]
        draft = Draft(self.table.place(index), clean(clue), clean(response))
        for name, column in self.plain:
            setattr(draft, name, _clean(row[column]))
        if "media" in self.columns:
            draft.media = next(filter(None, self._cells(index, "media")), "")
        if "answer_media" in self.columns:
            draft.answer_media = next(filter(None, self._cells(index, "answer_media")), "")
        if "id" in self.columns:
            draft.id = self._cells(index, "id")[0]
        return draft

    def add_choices(self, draft: Draft, index: int) -> bool:
        """Reads a row's choices into its draft. Returns False if the row had to be dropped."""
        if self.choice_columns:
            offered = self._listed(index, self.choice_columns)
            try:
                draft.response = self.keying.response(draft.response, offered)
            except ValueError as error:
                if not self.sheet.keeps_everything:
                    self.sheet.drop(draft.place, str(error))
                    return False
            offered = list(filter(None, offered))
            draft.choices = tuple(offered) if len(offered) > 1 or self.sheet.keeps_everything else ()
        if "wrong_answers" in self.columns and not draft.choices:
            draft.choices = choices.mixed(draft.response, self._listed(index, self.columns["wrong_answers"]))
        return True

    def _listed(self, index: int, columns: list[int]) -> list[str]:
        cells = [self.table.cell(index, column) for column in columns]
        return cells if columns[0] in self.table.list_items else choices.split_choices(cells)

    def _keying(self) -> Keying:
        [column], names = self.columns["response"], self.header.names
        heading = names[column] if column < len(names) else ""
        if heading.casefold().endswith(IN_WORDS):
            return stated_keying("text")
        if stated := self.sheet.read_as.answer_key:
            return stated_keying(stated)
        first = self.choice_columns[0]
        # Columns that are headed with numbers say how they are counted.
        number = re.search(r"\d+$", self.header.keys[first]) if first < len(names) else None
        known = number is not None and first not in self.table.list_items
        counts_from = min(int(number[0]), 1) if number and known else 0 if self.table.records else 1
        rows = range(self.header.row + 1, len(self.table.rows))
        keying = decide_keying(
            ((self.table.cell(index, column), self._listed(index, self.choice_columns)) for index in rows),
            Keying(counts_from, numbers_first="numbered" in self.columns or "index" in heading.casefold()),
            first_is_known=known,
        )
        # Our own header is for words.
        if keying.doubt and (keying.numbers_first or heading.casefold() != "response"):
            self.sheet.warn(self.table.name, f"{keying.doubt} {KEY_REMEDY}")
        return keying

    def _others(self, index: int) -> tuple[tuple[str, str], ...]:
        names, used = self.header.names, {column for found in self.columns.values() for column in found}
        cells = zip_longest(names, self.table.rows[index], fillvalue="")
        return tuple(
            (name or f"Column {column_name(column)}", text)
            for column, (name, text) in enumerate(cells)
            if column not in used and (name or text.strip())
        )

    def _cells(self, index: int, name: str) -> list[str]:
        return [self.table.cell(index, column) for column in self.columns[name]]

    def _sample(self, name: str) -> list[str]:
        rows = range(self.header.row + 1, len(self.table.rows))
        cells = (self.table.cell(index, self.columns[name][0]) for index in rows)
        return list(islice(filter(None, cells), SAMPLE_ROWS))

    def _choice_columns(self) -> list[int]:
        """The choices' columns in the order of their numbers or letters, wherever they stand."""
        columns, keys = self.columns.get("choices", []) + self.columns.get("numbered", []), self.header.keys
        if "choices" in (self.sheet.read_as.columns or ()) or not keys:
            return columns
        return sorted(columns, key=lambda column: (len(keys[column]), keys[column]))

    def _describe_header(self) -> None:
        names = self.header.names
        used = {column for found in self.columns.values() for column in found}
        self.sheet.header = self.sheet.header or self.header
        self.sheet.uses_ids |= "answermedia" in self.header.keys
        self.sheet.ignored_columns += [name for column, name in enumerate(names) if name and column not in used]
        for column, meant in self.header.misspelt.items():
            if column in used:
                message = f"The column {quoted(names[column])} was read as `{meant}`. Rename it if it is not."
                self.sheet.warn(self.table.place(self.header.row), message)

    def _consider_swapping(self) -> None:
        """Swaps the clue and the response if the `answer` is what is read out, as in the game's own words."""
        questions, answers = self._sample("clue"), self._sample("response")
        longer = sum(map(len, answers)) > sum(map(len, questions))
        pointing = _share(_POINTER.search, answers) >= 0.4
        [question], [answer] = self.columns["clue"], self.columns["response"]
        phrased = _share(_AS_QUESTION.match, questions) >= 0.7 > _share(_AS_QUESTION.match, answers)
        terse = sum(map(len, answers)) > 2 * sum(map(len, questions)) and "?" not in "".join(questions)
        if not (phrased and (longer or pointing)) and not (terse and pointing):
            return
        if longer + pointing + (answer < question) > 1:
            self.columns["clue"], self.columns["response"] = [answer], [question]
        clue, response = (self.header.names[self.columns[name][0]] for name in ("clue", "response"))
        self.sheet.warn(
            self.table.place(self.header.row),
            f"This may be in the game's own words, where the answer is the clue. {quoted(clue)} was read as the "
            f"clue, and {quoted(response)} as the response. "
            f"To swap them, {columns_remedy(clue=response, response=clue)}.",
        )

    def _usual_width(self) -> int:
        start = self.header.row + 1
        widths = Counter(len(row) for row in self.table.rows[start : start + SAMPLE_ROWS] if len(row) > 1)
        named = len(self.table.rows[self.header.row]) if start else 0
        # Most rows may end in a separator that the header lacks.
        usual = min(widths, key=lambda width: (-widths[width], width), default=0)
        padded = not start or not any("".join(row[named:]).strip() for row in self.table.rows[start : start + 3])
        return max(named, usual) if padded else named

    def _is_shifted(self, place: str, row: list[str], usual: int) -> bool:
        cause = f"The row has {len(row)} cells where {usual} are expected"
        remedy = "Put quotes around text that holds the separator, or give every column a header."
        if "".join(row[usual:]).strip():
            self.sheet.drop(place, f"{cause}. {remedy}")
            return True
        if max(self.columns["clue"] + self.columns["response"]) < usual - 1 and row[usual - 1].strip():
            self.sheet.warn(place, f"{cause}, so its text may have shifted. {remedy}")
        return False

    def _heading(self, row: list[str], draft: Draft) -> dict[str, str] | None:
        """What a row with one cell says of the rows below it: nothing, if it is a comment."""
        filled = [cell for cell in map(clean, row) if cell]
        if self.table.typed and row[0].startswith("#") and len(row) < len(self.header.names):
            return {}
        if len(filled) != 1:
            return None
        if len(filled[0]) > 3 and not draft.response and (heading := read_heading(filled[0])):
            named = re.search(r"round|jeopardy|grade|tie", filled[0], re.IGNORECASE)
            if named or not draft.category:
                return dict([heading])
        return None

    def _report_doubts(self, index: int) -> None:
        for name in ("clue", "response", "category"):
            for column in self.columns.get(name, ()):
                if doubt := self.table.doubts.get((index, column)):
                    self.sheet.warn(self.table.place(index), f"The {name} (column {column_name(column)}) {doubt}")


def _is_header_or_totals(draft: Draft, titles: set[str]) -> bool:
    """Sheets that were joined end to end repeat their header, perhaps with its columns in another order."""
    is_header = draft.response.casefold() in titles and draft.clue.casefold() in titles
    return is_header or (draft.clue in TOTALS and not _LETTER.search(draft.response))


def _fill_down(draft: Draft, above: Draft, category: str) -> None:
    draft.round = draft.round or above.round
    draft.grade = draft.grade or above.grade
    draft.show = draft.show or above.show
    if not draft.category:
        same = (draft.round.casefold(), draft.grade.casefold()) == (above.round.casefold(), above.grade.casefold())
        draft.category = above.category if same else category


def _share(test: Callable[[str], object], texts: list[str]) -> float:
    return sum(bool(test(text)) for text in texts) / (len(texts) or 1)
