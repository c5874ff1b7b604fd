"""Makes question files to read."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

from openpyxl import Workbook

from showctl.content.importers.question_file import read_sheet


def save(folder, content, name="questions.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def read(folder, content, name="questions.csv", **settings):
    return read_sheet(save(folder, content, name), **settings)


def separated(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def xlsx(tabs, edit=lambda book: None):
    """`tabs` is one list of rows, or one for each tab by name."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in (tabs if isinstance(tabs, dict) else {"Sheet1": tabs}).items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    edit(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def ods(rows, tail=""):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}{tail}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def fields(sheet, *names):
    found = [tuple(getattr(question, name) for name in names) for question in sheet.questions]
    return found if len(names) > 1 else [value for (value,) in found]


def messages(source, level=None):
    return [problem.message for problem in source.problems if level in (None, problem.level)]


def board(rounds=2, categories=5, label="Clue"):
    """The text of a full sheet, with a Final and two spares."""
    rows = [
        (number, f"Topic {number}{letter}", f"{label} {number}{letter}{row}", f"Reply {number}{letter}{row}")
        for number in range(1, rounds + 1)
        for letter in "ABCDEFGHIJKL"[:categories]
        for row in range(1, 6)
    ]
    extras = [(kind, "Extra", f"{label} {name}", f"Reply {name}") for kind, name in EXTRAS]
    return separated([("round", "category", "clue", "response"), *rows, *extras], lineterminator="\n")


EXTRAS = (("final", "last"), ("spare", "S1"), ("spare", "S2"))
