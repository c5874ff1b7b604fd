"""Reads a question sheet."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from showctl.content.files import read_text
from showctl.content.reading import Sheet
from showctl.engine.setup import Question


def read_sheet(path: Path, *, encoding: str | None = None, columns: Mapping[str, str] | None = None) -> Sheet:
    def level(text: str | None) -> Any:
        return int(text) if text and text.isdigit() else text or None

    sheet = Sheet()
    for number, row in enumerate(csv.DictReader(io.StringIO(read_text(path))), 2):
        sheet.questions.append(
            Question(
                row.get("clue") or row["question"],
                row.get("response") or row["answer"],
                round=level(row.get("round")),
                category=row.get("category") or row.get("subject") or None,
                value=level(row.get("value")),
                daily_double=bool(row.get("daily double")),
                grade=level(row.get("grade")),
                notes=row.get("notes") or "",
                place=f"{path.name} row {number}",
            )
        )
    return sheet
