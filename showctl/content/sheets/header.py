"""Finds a sheet's header row, and which column holds what."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from string import ascii_uppercase
from typing import get_args
from unicodedata import normalize

from showctl.content.sheets.cells import letters
from showctl.content.sheets.read_as import UNUSED, Field, columns_remedy
from showctl.content.sheets.table import Table
from showctl.content.wording import listed, quoted, suggestion
from showctl.errors import Unusable

HEADER_ROWS = 100
MAX_COLUMNS = 200
# `question` and `answer` are kept apart, because in the game's own words the answer is the clue.
SYNONYMS = {
    "clue": "clue cluetext",
    "question": "question q prompt questiontext quizquestion "
    "frage pregunta domanda pergunta vraag otazka pytanie fraga",
    "response": "response correctresponse correctanswer rightanswer answerkey correctoption correctchoice "
    "answerindex correctindex correctanswerindex correcta respuestacorrecta opcioncorrecta correta respostacorreta "
    "rispostacorretta bonnereponse richtigeantwort losung juisteantwoord spravnaodpoved poprawnaodpowiedz",
    "answer": "answer a ans correct solution answertext "
    "antwort reponse respuesta risposta resposta antwoord odpoved odpowiedz svar",
    "round": "round roundnumber roundno roundname rnd board runde manche ronda ronde kolo runda",
    "category": "category cat categories categoryname categorytitle topic theme "
    "kategorie categorie categoria kategoria kategori",
    "subject": "subject fach matiere materia asignatura predmet",
    "value": "value point pts pointvalue dollarvalue cluevalue amount dollar money score price worth "
    "wert punkte valeur valor puntos valore punti punten hodnota",
    "daily_double": "dailydouble dd isdailydouble dailydoublevalue",
    "grade": "grade gradelevel klasse grado",
    "media": "media mediafile mediaurl mediapath file filename image imageurl imagefile picture photo "
    "audio sound video bild imagen obrazek",
    "answer_media": "answermedia responsemedia answerimage answerpicture answeraudio answersound answervideo",
    "media_start": "mediastart",
    "media_end": "mediaend",
    "media_layout": "medialayout",
    "answer_media_start": "answermediastart",
    "answer_media_end": "answermediaend",
    "answer_media_layout": "answermedialayout",
    "accept": "accept alsoaccept acceptedanswer acceptableanswer alternateanswer alternativeanswer",
    "reject": "reject donotaccept dontaccept rejectedanswer",
    "crowd": "crowd forcrowd forthecrowd",
    "cell": "boardcell",
    "id": "id questionid clueid",
    "notes": "note hostnote notesforhost notesforthehost comment remark explanation notizen notas poznamka "
    "interactivechoiceanswerhint",
    "choices": "choice option opt alternative multiplechoice",
    "show": "show shownumber showno episode",
    "difficulty": "difficulty",
}  # fmt: skip
_FIELDS = {word + end: name for name, words in SYNONYMS.items() for word in words.split() for end in ("", "s")}
_NUMBERED = {
    "wrong_answers": re.compile(r"(?:(?:wrong|incorrect)(?:answers?)?|distractors?)\d{0,2}"),
    "numbered": re.compile(r"answer[1-9]"),
    "choices": re.compile(
        r"(?:choice|option|opt|alternative|answer|opcion|opcao|opzione|optie|choix|moznost|opcja|antwort|respuesta)"
        r"s?(?:\d{1,2}|[a-h])"
    ),
}
# Other columns are spelt nearly as these are, such as `accepted`.
_EXACT = frozenset({"show", "cell", "crowd", "accept", "reject", "media_start", "media_end", "media_layout"})
_LETTERS = frozenset("abcdefgh")
_VAGUE = ("q", "a", "correct", "prompt", "solution")
_REPEATABLE = ("media", "answer_media", *_NUMBERED)


@dataclass
class Header:
    row: int
    """-1 if the sheet has none."""
    columns: dict[str, list[int]]
    names: list[str] = field(default_factory=list)
    assumed_order: bool = False
    """The clue is the `question` and the response the `answer`, which may be the wrong way round."""
    misspelt: dict[int, str] = field(default_factory=dict)

    @property
    def keys(self) -> list[str]:
        return [heading_key(name) for name in self.names]


def column_index(name: str) -> int:
    return sum((ascii_uppercase.index(letter) + 1) * 26**power for power, letter in enumerate(name[::-1])) - 1


def column_name(index: int) -> str:
    return (column_name(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def heading_key(text: str) -> str:
    """A header's letters, without the hints that templates add, as in `Answer 1 - max 75 characters`."""
    return letters(
        re.sub(r"\(.*?\)|\[.*?\]|\s[-–]\s.*", "", normalize("NFKC", text[:200]), flags=re.DOTALL).replace("#", "number")
    )


@lru_cache(maxsize=4096)
def field_of(text: str) -> str:
    key = heading_key(text)
    return _FIELDS.get(key) or next((name for name, form in _NUMBERED.items() if form.fullmatch(key)), "")


def field_count(row: Sequence[str]) -> int:
    return len({field_of(cell[:200]) for cell in row[:MAX_COLUMNS]} - {""})


def find_header(table: Table, mapping: Mapping[str, str]) -> Header | None:
    """The row near the top that names the most columns, a clue and a response among them."""
    best = None
    for row in range(min(len(table.rows), 1 if table.records else HEADER_ROWS)):
        names = [table.cell(row, column) for column in range(min(len(table.rows[row]), MAX_COLUMNS))]
        header = _as_header(row, names, mapping) if mapping or field_count(names) else None
        if header and (best is None or len(header.columns) > len(best.columns)):
            best = header
        if best and table.ours and {"clue", "response"} <= best.columns.keys():
            break
    if best:
        _choose_columns(best, table)
    elif {"clue", "response"} <= (used := {name for name, wanted in mapping.items() if wanted != UNUSED}):
        parts = {name: _parts(name, mapping[name], []) for name in used}
        if all(_is_letter(part) for each in parts.values() for part in each):
            best = Header(-1, {name: [column_index(part.upper()) for part in each] for name, each in parts.items()})
    return best


def no_header(table: Table, mapping: Mapping[str, str], likely: Mapping[str, str]) -> Unusable:
    """Says what the header lacks. `likely` has the columns that the cells themselves show, if they do."""
    rows = [[cell for cell in row[:MAX_COLUMNS] if cell.strip()] for row in table.rows[:HEADER_ROWS]]
    likeliest = max(rows, key=lambda row: (field_count(row), len(row) > 1), default=[])
    if not likeliest:
        return Unusable(f"{table.name} is empty. It needs a header row with `clue` and `response`.")
    place = table.place(rows.index(likeliest))
    for name, wanted in mapping.items():
        for part in _parts(name, wanted, likeliest):
            if not _is_letter(part) and letters(part) not in map(letters, likeliest):
                return Unusable(
                    f"{place}: There is no column {quoted(part)} for the {name}. {suggestion(part, likeliest)}"
                )
    fields = {field_of(cell) for cell in likeliest}
    has = ("clue" in fields or "question" in fields, "response" in fields or "answer" in fields)
    missing = "response" if has[0] else "clue" if has[1] else "clue and which the response"
    return Unusable(
        f"{place}: No header says which column is the {missing} "
        f"(it has {listed(quoted(cell.strip(), 25) for cell in likeliest[:8])}). "
        "Head them `clue` and `response`, or name them by header or letter: "
        f"{columns_remedy(**likely or {'clue': '', 'response': ''})}."
    )


def _parts(name: str, wanted: str, headers: Sequence[str]) -> list[str]:
    """The columns that are named for a field. The choices may have several, with commas between."""
    if wanted == UNUSED:
        return []
    several = name in ("choices", "wrong_answers") and wanted not in headers
    return [part.strip() for part in wanted.split(",")] if several else [wanted]


def _is_letter(name: str) -> bool:
    return bool(re.fullmatch("[A-Za-z]|[A-G][A-Z]", name))


def _as_header(row: int, names: list[str], mapping: Mapping[str, str]) -> Header | None:
    header = Header(row, defaultdict(list), names)
    fields = [field_of(name) for name in names]
    keys = header.keys
    if {"a", "b"} <= set(keys):
        fields = ["choices" if key in _LETTERS else each for key, each in zip(keys, fields, strict=True)]
    for column, key in enumerate(keys):
        if not fields[column] and 4 <= len(key) <= 12 and not key.endswith(("no", "id", "nr", "number", "type")):
            for near in get_close_matches(key, SYNONYMS.keys() - fields - _EXACT, 1, 0.85):
                fields[column] = header.misspelt[column] = near
    named = len(set(fields) - {""}) > 1
    mapped: dict[str, list[int]] = {}
    exact = [letters(name) or name for name in names]
    for name, wanted in mapping.items():
        for part in _parts(name, wanted, names):
            # A lone letter is a header only in a row that is plainly one.
            if (letters(part) or part) in exact and (named or not _is_letter(part)):
                column, named = exact.index(letters(part) or part), True
            elif _is_letter(part):
                column = column_index(part.upper())
            else:
                return None
            mapped.setdefault(name, []).append(column)
    taken = {column for found in mapped.values() for column in found}
    for column, name in enumerate(fields):
        if name and ("choices" if name == "numbered" else name) not in mapping and column not in taken:
            header.columns[name].append(column)
    header.columns = {**header.columns, **mapped}
    for name, usual, other in (("clue", "question", "answer"), ("response", "answer", "question")):
        if name in mapped and (other in header.columns or {"clue", "response"} <= header.columns.keys()):
            header.columns.pop(usual, None)
    texts = header.columns.keys() & {"clue", "question", "response", "answer"}
    return header if named and len(texts) > 1 else None


def _choose_columns(header: Header, table: Table) -> None:
    """Leaves one column each for the clue and the response, or says why it cannot."""
    columns = header.columns
    keys = header.keys
    vague = {column for column, key in enumerate(keys) if key in _VAGUE}
    loose = {name: columns.pop(name) for name in ("question", "answer") if name in columns}
    header.assumed_order = not columns.keys() & {"clue", "response"}
    if header.assumed_order:
        columns["clue"], columns["response"] = loose["question"], loose["answer"]
    for name in ("clue", "response"):
        columns.setdefault(name, [column for found in loose.values() for column in found])
        # Beside a plain name, `Q` is a question's number and `Correct?` a tally.
        columns[name] = [each for each in columns[name] if each not in vague] or columns[name]
        if len(columns[name]) > 1:
            rivals = listed((f"{column_name(each)} ({quoted(header.names[each])})" for each in columns[name]), "or")
            raise Unusable(
                f"{table.place(header.row)}: The {name} could be column {rivals}. "
                f"Rename one, or choose: {columns_remedy(**{name: ''})}."
            )
    for name, found in columns.items():
        if name not in _REPEATABLE and len(found) > 1:
            columns[name] = [next((each for each in found if keys[each] == letters(name)), found[0])]


def read_mapping(pairs: Sequence[str]) -> dict[str, str]:
    """Reads the command line's pairs, such as `--column clue=C`."""
    mapping = {}
    for pair in pairs:
        name, _, column = (part.strip() for part in pair.partition("="))
        if not column:
            raise Unusable(f"--column {quoted(pair)} names no column. Write it as: --column clue=C")
        if (name := name.casefold().replace(" ", "_")) not in get_args(Field):
            raise Unusable(f"--column cannot give the {quoted(name)}. {suggestion(name, get_args(Field))}")
        mapping[name] = column
    return mapping
