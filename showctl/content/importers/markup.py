"""Turns a scrap of HTML into the text that a browser would show."""

import html
import re

from showctl.content.sheets.cells import clean
from showctl.content.sheets.raised_text import as_script
from showctl.content.sheets.reading import ON_THE_WEB

_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>")
_LINK = re.compile(r"""\b(?:href|src)=\\?["']((?!data:)[^"'\\<>]+)""")
_SCRIPT = re.compile(r"<(su[pb])>([^<&]{1,20})</su[pb]>")
FORMATTING = re.compile(r"</(?:a|b|i|u|p|em|strong|span|div|font|code|su[pb])>|\S ?<br ?/?> ?\w|<img\s[^<>]*src=")
"""Tags that are used as tags. A question that only names one has no end tag."""
_BREAKS = frozenset({"br", "p", "div", "li", "tr", "td"})


def plain(markup: str) -> str:
    markup = _SCRIPT.sub(lambda match: as_script(match[2], raised=match[1] == "sup"), markup)
    text = _TAG.sub(lambda tag: " " if tag[1].lower() in _BREAKS else "", markup)
    return " ".join(clean(html.unescape(text)).split())


def links(markup: str) -> str:
    """A note of the pictures and clips that the text links to."""
    found = dict.fromkeys(html.unescape(link) for link in _LINK.findall(markup))
    return f"{ON_THE_WEB} {' '.join(found)}" if found else ""
