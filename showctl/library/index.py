"""The library's SQLite file: a full-text index of questions, and each log's airings."""

import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from showctl.client.keys import private_path
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.library.airings import Aired, Airing
from showctl.library.sources import SourceFile
from showctl.library.words import likeness, words

INDEX_FILE = "library-1.sqlite"
ROW_BITS = 20
"""A question's rowid is its file's id, then this many bits of its place in the file."""
MAX_QUERY_WORDS = 12
MAX_QUERY_CHARACTERS = 300
BUSY_SECONDS = 120
SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY, path TEXT UNIQUE, kind TEXT, owner TEXT, title TEXT, version TEXT,
    count INTEGER, trouble TEXT, airings BLOB
);
CREATE VIRTUAL TABLE IF NOT EXISTS questions USING fts5(
    category, response, rest, likeness UNINDEXED, body UNINDEXED, tokenize = ascii, prefix = '1 2 3', columnsize = 0
);
"""


class Indexed(Struct, frozen=True):
    """A file as it was last read."""

    id: int
    path: str
    kind: str
    owner: str
    title: str
    version: str
    count: int
    trouble: str


class Hit(Struct, frozen=True):
    question: Question
    source: str
    """The title of its show, or the name of its bank."""
    likeness: str


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def files(self) -> list[Indexed]:
        columns = ", ".join(Indexed.__struct_fields__)
        return [Indexed(*row) for row in self._database.execute(f"SELECT {columns} FROM files ORDER BY id")]

    def aired(self) -> Aired:
        # The longest copy of a run comes last.
        rows = self._database.execute("SELECT airings FROM files WHERE kind = 'log' ORDER BY count")
        return Aired(airing for (data,) in rows for airing in msgspec.msgpack.decode(data, type=list[Airing]))

    def search(self, text: str, files: Sequence[Indexed], limit: int, without: Container[str] = ()) -> list[Hit]:
        """The questions of `files` that have a word beginning with each word of `text`, and are not in `without`.

        Matches of the category come first, then of the response, then any other. Each question is given once.
        """
        titles, hits = {file.id: file.title for file in files}, dict[str, Hit]()
        wanted = " ".join(f'"{word}"*' for word in words(text[:MAX_QUERY_CHARACTERS])[:MAX_QUERY_WORDS])
        if not files or (text.strip() and not wanted):
            return []
        select = (
            f"SELECT rowid >> {ROW_BITS}, likeness, body FROM questions WHERE rowid BETWEEN ? AND ? "
            f"AND rowid >> {ROW_BITS} IN ({', '.join(map(str, titles))})"
        )
        bounds = _rows(min(titles))[0], _rows(max(titles))[1]
        for match in (f"category: ({wanted})", f"response: ({wanted})", wanted) if wanted else ("",):
            query, values = (f"{select} AND questions MATCH ?", (*bounds, match)) if match else (select, bounds)
            for file, key, body in self._database.execute(f"{query} ORDER BY rowid", values):
                if key not in hits and key not in without:
                    hits[key] = Hit(msgspec.msgpack.decode(body, type=Question), titles[file], key)
                    if len(hits) == limit:
                        return list(hits.values())
        return list(hits.values())

    def put(self, file: SourceFile, questions: Sequence[Question], airings: Sequence[Airing], trouble: str) -> None:
        """Replaces all that is known of a file, in one transaction."""
        with self._database:
            self._delete(file.path)
            # Results come in the order of ids: the show that changed last is first, and banks follow all shows.
            low, high = self._database.execute("SELECT min(id), max(id) FROM files").fetchone()
            number = min(low or 0, 0) - 1 if file.kind == "show" else max(high or 0, 0) + 1
            named = (number, file.path, file.kind, file.owner, file.title, file.version)
            found = (len(questions) + len(airings), trouble, msgspec.msgpack.encode(airings))
            self._database.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*named, *found))
            self._database.executemany(
                "INSERT INTO questions (rowid, category, response, rest, likeness, body) VALUES (?, ?, ?, ?, ?, ?)",
                ((rowid, *_columns(question)) for rowid, question in enumerate(questions, _rows(number)[0])),
            )

    def remove(self, path: str) -> None:
        with self._database:
            self._delete(path)

    def _delete(self, path: str) -> None:
        for (number,) in self._database.execute("DELETE FROM files WHERE path = ? RETURNING id", (path,)).fetchall():
            self._database.execute("DELETE FROM questions WHERE rowid BETWEEN ? AND ?", _rows(number))


@contextmanager
def open_index() -> Iterator[Index]:
    """Raises `Unusable`. An index that is damaged is deleted, so that the next update makes it again."""
    path = private_path(INDEX_FILE)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as database:
            database.executescript(SCHEMA)
            yield Index(database)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            for ending in ("", "-wal", "-shm"):
                Path(f"{path}{ending}").unlink(missing_ok=True)
            raise DamagedIndex("The library's index was damaged, and is being made again.") from None
        raise Unusable(f"The library's index, {path}, cannot be used: {error}.") from None


class DamagedIndex(Unusable):
    pass


def _rows(file: int) -> tuple[int, int]:
    return file << ROW_BITS, ((file + 1) << ROW_BITS) - 1


def _columns(question: Question) -> tuple[str, str, str, str, bytes]:
    rest = " ".join((question.clue, *question.choices, *question.accept, question.notes))
    category, response, rest = (" ".join(words(text)) for text in (question.category or "", question.response, rest))
    return category, response, rest, likeness(question), msgspec.msgpack.encode(question)
