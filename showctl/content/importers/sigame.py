"""A SIGame pack, of version 4 or 5: a zip file with its rounds, themes and questions in `content.xml`."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring

from showctl.content.archives import open_archive, read_member
from showctl.content.files import MEGABYTE
from showctl.content.sheets.cells import clean, is_value, write_list
from showctl.content.sheets.reading import Draft, Sheet
from showctl.content.wording import counted, quoted
from showctl.errors import Unusable

CONTENT = "content.xml"
MAX_CONTENT_BYTES = 20 * MEGABYTE
FOLDERS = {"image": "images", "voice": "audio", "audio": "audio", "video": "video"}
WAGERED = ("auction", "stake")


def is_sigame(path: Path) -> bool:
    """An OpenDocument file has a `content.xml` too, beside its `mimetype`."""
    if path.suffix.casefold() == ".siq":
        return path.is_file()
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except (OSError, ValueError, zipfile.BadZipFile, NotImplementedError):
        return False
    return CONTENT in names and not {"mimetype", "META-INF/manifest.xml"}.intersection(names)


def sigame(sheet: Sheet) -> Iterator[Draft]:
    """Its media is named by a path that goes on inside the pack, until an import copies it out."""
    name = sheet.path.name
    with open_archive(sheet.path) as archive:
        xml = read_member(archive, CONTENT, MAX_CONTENT_BYTES)
        members = {unquote(member).replace("\\", "/").casefold(): member for member in archive.namelist()}
    # Entities are how a small file asks for gigabytes, and no pack has any.
    if b"<!ENTITY" in xml.replace(b"\0", b""):
        raise Unusable(f"{name} declares XML entities, which a SIGame pack never does. Save it again in SIQuester.")
    try:
        package = fromstring(xml)
    except (ParseError, LookupError, ValueError) as error:
        raise Unusable(f"{name} is damaged: its {CONTENT} cannot be read ({error}). Save it again.") from None
    number, has_final = 0, False
    for round_ in package.iterfind("{*}rounds/{*}round"):
        is_final = round_.get("type", "").casefold() == "final"
        number += not is_final
        for theme in round_.iterfind("{*}themes/{*}theme"):
            title = clean(theme.get("name", ""))
            for position, question in enumerate(theme.iterfind("{*}questions/{*}question"), 1):
                place = f"{name} round {quoted(round_.get('name', ''))}, {quoted(title)} question {position}"
                draft = Draft(place, category=title, round=str(number))
                if is_final:
                    # Its players strike out themes until one is left. Here the first is played.
                    draft.round, has_final = "spare" if has_final else "final", True
                _read_question(question, draft, members, sheet)
                if draft.clue or draft.media or draft.response:
                    yield draft


def _read_question(question: Element, draft: Draft, members: dict[str, str], sheet: Sheet) -> None:
    price, kind = question.get("price", ""), question.find("{*}type")
    draft.value = price if is_value(price) else ""
    wagered = (question.get("type") if kind is None else kind.get("name")) in WAGERED
    draft.daily_double = "yes" if wagered and draft.round.isdecimal() else ""
    asked, answered = _contents(question)
    notes = _texts(question, "{*}info/{*}comments") + _texts(question, "{*}info/{*}showmanComments")
    draft.clue, shown_answer = ("\n".join(filter(None, map(_words, items))) for items in (asked, answered))
    draft.media, draft.answer_media = (_media(items, draft, members, sheet) for items in (asked, answered))
    response, *others = _texts(question, "{*}right/{*}answer") or [shown_answer or ("[media]" if answered else "")]
    options = question.iterfind("{*}params/{*}param[@name='answerOptions']/{*}param")
    choices = {option.get("name", ""): clean("".join(option.itertext())) for option in options}
    draft.choices, draft.response = tuple(choices.values()), choices.get(response, response)
    draft.accept = write_list(others)
    draft.reject = "" if choices else write_list(_texts(question, "{*}wrong/{*}answer"))
    draft.notes = "\n".join(filter(None, (shown_answer if shown_answer != response else "", *notes)))


def _contents(question: Element) -> tuple[list[Element], list[Element]]:
    """The parts of the question, and those of its answer."""
    if atoms := question.findall("{*}scenario/{*}atom"):
        marker = next((index for index, atom in enumerate(atoms) if atom.get("type") == "marker"), len(atoms))
        return atoms[:marker], atoms[marker + 1 :]
    items = "{*}params/{*}param[@name='%s']/{*}item"
    return question.findall(items % "question"), question.findall(items % "answer")


def _texts(question: Element, path: str) -> list[str]:
    return [text for each in question.iterfind(path) if (text := clean(each.text or ""))]


def _words(item: Element) -> str:
    return clean(item.text or "") if item.get("type", "text") in ("text", "say") else ""


def _media(items: list[Element], draft: Draft, members: dict[str, str], sheet: Sheet) -> str:
    files = [item for item in items if item.get("type", "text") not in ("text", "say")]
    first = next((item for item in files if item.get("type") in FOLDERS), None)
    if left := len(files) - (first is not None):
        sheet.warn(draft.place, f"{counted(left, 'file')} left out: a question or an answer shows one picture or clip.")
    if first is None:
        return ""
    name = (first.text or "").strip()
    if re.match(r"https?://", name):
        return name
    wanted = f"{FOLDERS[first.get('type', '')]}/{name.removeprefix('@')}"
    member = members.get(wanted.casefold()) or members.get(unquote(wanted).casefold(), "")
    if not {"..", ""}.intersection(member.replace("\\", "/").split("/")):
        return f"{sheet.path.name}/{member}"
    sheet.warn(draft.place, f"The pack lacks its file {quoted(name)}. Add another.")
    return ""
