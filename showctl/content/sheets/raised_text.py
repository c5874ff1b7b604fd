"""Superscripts and subscripts, which a workbook keeps as formatting, as characters."""

import io
import re
import zipfile
from xml.sax.saxutils import escape, unescape

RAISED = dict(zip("0123456789+-−=()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁱⁿ", strict=True))
LOWERED = dict(zip("0123456789+-−=()aeoxn", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓₙ", strict=True))
_AS_THEY_ARE = re.compile(r"st|nd|rd|th|e|er|re|[\W_]*")
_XLSX_RUN = re.compile(
    r'(<(?:\w+:)?vertAlign val="(super|sub)script"[^>]*>(?:(?!</(?:\w+:)?r>).)*?<(?:\w+:)?t\b[^>]*>)([^<]*)', re.DOTALL
)
_ODS_STYLE = re.compile(r'<style:style [^>]*?style:name="([^"]+)"[^>]*>\s*<[^>]*text-position="(super|sub|-?[1-9])')
_ODS_SPAN = re.compile(r'(<text:span text:style-name="([^"]+)">)([^<]*)')


def as_script(text: str, *, raised: bool) -> str:
    """Such as `²`. What has no such characters is written `^(2x)` or `_(max)`, and `1st` needs nothing."""
    forms, word = RAISED if raised else LOWERED, text.strip()
    if set(word) <= forms.keys():
        return "".join(forms.get(each, each) for each in text)
    if _AS_THEY_ARE.fullmatch(word):
        return text
    return text.replace(word, ("^" if raised else "_") + (f"({word})" if len(word) > 1 else word))


def with_scripts_as_characters(data: bytes) -> bytes:
    """An xlsx or ods file in which the plain text of each cell says what its formatted text did."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        changed = {}
        for name in archive.namelist():
            if re.search(r"sharedStrings\.xml$|worksheets/[^/]+\.xml$|^content\.xml$", name):
                xml = archive.read(name)
                if b"vertAlign" in xml or b"text-position" in xml:
                    changed[name] = _rewritten(xml.decode()).encode()
        if not changed:
            return data
        with zipfile.ZipFile(result := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(name, changed.get(name) or archive.read(name))
    return result.getvalue()


def _rewritten(xml: str) -> str:
    raised = {name: position != "sub" and position[0] != "-" for name, position in _ODS_STYLE.findall(xml)}

    def rewrite(run: re.Match[str], up: bool | None) -> str:
        return run[0] if up is None else run[1] + escape(as_script(unescape(run[3]), raised=up))

    xml = _ODS_SPAN.sub(lambda span: rewrite(span, raised.get(span[2])), xml)
    return _XLSX_RUN.sub(lambda run: rewrite(run, run[2] == "super"), xml)
