"""What a user may say about how a question file is read."""

from typing import Literal

from msgspec import Struct

from showctl.content.sheets.answer_keys import AnswerKey

Field = Literal[
    "clue", "response", "round", "category", "value", "daily_double", "grade", "subject", "choices", "wrong_answers",
    "media", "notes", "id", "answer_media", "accept", "reject", "media_start", "media_end", "media_layout",
    "answer_media_start", "answer_media_end", "answer_media_layout", "cell", "crowd",
]  # fmt: skip
UNUSED = "-"
"""In place of a column, for a field that the file does not give, whatever its headers say."""


class ReadAs(Struct, frozen=True):
    """Its fields are keys of a show file."""

    encoding: str | None = None
    columns: dict[str, str] | None = None
    answer_key: AnswerKey | None = None


def columns_remedy(**columns: str) -> str:
    """How to name these columns. One that is not known is given as an empty string."""
    named = {name: column or "…" for name, column in columns.items()}
    keys = ", ".join(f'{name} = "{column}"' for name, column in named.items())
    flags = " ".join(f'--column "{name}={column}"' for name, column in named.items())
    return f"put columns = {{ {keys} }} in the show file, or give {flags}"


KEY_REMEDY = "To settle it, put answer_key in the show file, or give --answer-key: from-0, from-1 or text."
