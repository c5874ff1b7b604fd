"""Turns the manual into pages that a browser can open with no internet."""

import re
import shutil
from html import escape
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from setup_environment import ROOT

STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
img { max-width: 100%; }
table { border-collapse: collapse; }
th, td { border: 1px solid #8886; padding: 0.3rem 0.6rem; text-align: left; vertical-align: top; }
pre { background: #8882; padding: 0.8rem; overflow-x: auto; }
"""
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<title>{title}</title><style>{style}</style>
<nav><a href="{contents}#manual">All pages</a></nav>
{body}</html>
"""


def write_manual(folder: Path) -> None:
    """Writes `README.html`, the pages of `docs`, and each file that they link to, laid out as in the project."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    for source in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))):
        tokens, headings = markdown.parse(source.read_text(encoding="utf-8")), []
        for opening, inline in pairwise(tokens):
            if opening.type == "heading_open":
                headings.append(inline.content)
                opening.attrs["id"] = re.sub(r"[^\w -]", "", inline.content.lower()).replace(" ", "-")
            for token in inline.children or ():
                for name in {"href", "src"} & token.attrs.keys():
                    token.attrs[name] = _take_along(str(token.attrs[name]), source, folder)
        body = markdown.renderer.render(tokens, markdown.options, {})
        contents = "README.html" if source.parent == ROOT else "../README.html"
        page = PAGE.format(title=escape(headings[0]), style=STYLE, contents=contents, body=body)
        _place(source, folder).with_suffix(".html").write_text(page, encoding="utf-8")


def _take_along(link: str, page: Path, folder: Path) -> str:
    """Copies a linked file of the project, and gives the link as it is in the folder."""
    name, mark, anchor = link.partition("#")
    if name.endswith(".md") and "://" not in name:
        return f"{name.removesuffix('.md')}.html{mark}{anchor}"
    if name and "://" not in name:
        shutil.copy(file := (page.parent / name).resolve(), _place(file, folder))
    return link


def _place(file: Path, folder: Path) -> Path:
    (place := folder / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
    return place
