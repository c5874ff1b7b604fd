"""A game saved from JeopardyLabs as a web page."""

from collections.abc import Iterator
from html import escape
from html.parser import HTMLParser

from showctl.content.importers.markup import links, plain
from showctl.content.sheets.reading import Draft
from showctl.errors import Unusable

# The page speaks the game's own words: its `answer` is the clue.
PARTS = {"cat-cell": "category", "cell-inner": "value", "answer": "clue", "question": "response"}


def jeopardylabs(text: str, name: str) -> Iterator[Draft]:
    page = _Page()
    page.feed(text)
    if not page.cells:
        raise Unusable(f"{name} is a web page, but holds no JeopardyLabs board. Save the game's own page.")
    for cell in page.cells:
        clue, response = cell.get("clue", ""), cell.get("response", "")
        column = int(cell["column"])
        title = plain(page.titles[column]) if column < len(page.titles) else ""
        draft = Draft(
            f"{name} line {cell['line']}",
            plain(clue) or ("[picture]" if "<img" in clue else ""),
            plain(response) or ("[picture]" if "<img" in response else ""),
            category=plain(escape(cell["category"])) or title,
            value=plain(cell.get("value", "")),
            notes=links(clue + response),
        )
        if draft.clue or draft.response:
            yield draft


class _Page(HTMLParser):
    """Collects the markup inside each part of the board."""

    def __init__(self) -> None:
        super().__init__()
        self.titles: list[str] = []
        self.cells: list[dict[str, str]] = []
        self._column = self._depth = 0
        self._part = ""
        self._markup: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        classes = (attributes.get("class") or "").split()
        if self._part:
            self._depth += 1 if tag == "div" else 0
            self._markup.append(self.get_starttag_text() or "")
        elif "grid-row" in classes:
            self._column = 0
        elif tag == "div" and (part := next((PARTS[each] for each in classes if each in PARTS), "")):
            self._part, self._depth, self._markup = part, 1, []
            if part == "value":
                category, line = attributes.get("data-category") or "", str(self.getpos()[0])
                self.cells.append({"category": category, "column": str(self._column), "line": line})
                self._column += 1

    def handle_endtag(self, tag: str) -> None:
        if not self._part:
            return
        self._depth -= tag == "div"
        if self._depth:
            self._markup.append(f"</{tag}>")
            return
        if self._part == "category":
            self.titles.append("".join(self._markup))
        elif self.cells:
            self.cells[-1].setdefault(self._part, "".join(self._markup))
        self._part = ""

    def handle_data(self, data: str) -> None:
        if self._part:
            self._markup.append(escape(data, quote=False))
