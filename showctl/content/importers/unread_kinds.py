"""Kinds of file that people try, and that are not read: each with what to do instead."""

import re
from pathlib import Path

from showctl.errors import Unusable

PASTE = "Copy its questions, and paste them into the editor."
FROM_MOODLE = "Put its questions in a spreadsheet headed `clue` and `response`, or type them into the editor."
BY_ENDING = {
    **dict.fromkeys((".doc", ".docx", ".odt", ".pages"), ("a document", PASTE)),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".key"), ("a presentation", PASTE)),
    ".numbers": ("a Numbers file", "Export it from Numbers as Excel or CSV."),
    ".apkg": ("an Anki deck", "Export its notes from Anki as plain text."),
    ".gift": ("a Moodle GIFT file", FROM_MOODLE),
}
_GIFT = re.compile(r"^::[^\n]*::[^{}]*\{|^[^{}\n,;\t\"]+\{\s*[=~][^{}]*~[^{}]*\}\s*$", re.MULTILINE)
_MOODLE_XML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<quiz\b")
SNIFFED_CHARACTERS = 2000


def refuse_by_ending(path: Path) -> None:
    if known := BY_ENDING.get(path.suffix.casefold()):
        raise _refusal(path, *known)


def refuse_by_text(path: Path, text: str) -> None:
    start = text[:SNIFFED_CHARACTERS]
    if start.startswith(("%PDF", "{\\rtf")) or start.count("\0", 0, 200) > 10:
        raise Unusable(f"{path.name} is not a spreadsheet or plain text. Save it as .xlsx, or .csv in UTF-8.")
    if _MOODLE_XML.match(start):
        raise _refusal(path, "a Moodle XML file", FROM_MOODLE)
    if path.suffix.casefold() == ".txt" and _GIFT.search(start):
        raise _refusal(path, *BY_ENDING[".gift"])


def _refusal(path: Path, kind: str, remedy: str) -> Unusable:
    return Unusable(f"{path.name} is {kind}, and that kind of file is not read. {remedy}")
