"""Turns a scrap of HTML into the text that a browser would show."""

import html
import re

from showctl.content.sheets.cells import clean
from showctl.content.sheets.reading import ON_THE_WEB

_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>")
_LINK = re.compile(r"""\b(?:href|src)=\\?["']((?!data:)[^"'\\<>]+)""")
_SCRIPT = re.compile(r"<(su[pb])>([0-9+-]{1,9})</su[pb]>")
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}
_BREAKS = frozenset({"br", "p", "div", "li", "tr", "td"})


def plain(markup: str) -> str:
    markup = _SCRIPT.sub(lambda match: match[2].translate(_SCRIPTS[match[1]]), markup)
    text = _TAG.sub(lambda tag: " " if tag[1].lower() in _BREAKS else "", markup)
    return clean(html.unescape(text)).replace("\n", " ")


def links(markup: str) -> str:
    """A note of the pictures and clips that the text links to."""
    found = dict.fromkeys(html.unescape(link) for link in _LINK.findall(markup))
    return f"{ON_THE_WEB} {' '.join(found)}" if found else ""
