"""What the printed pages share: the report, the cards and the cue sheet."""

import re
from collections.abc import Iterable
from unicodedata import bidirectional

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from showctl.content.wording import counted, listed


def split_at_right_to_left(text: str, names: Iterable[str]) -> list[str]:
    """Every second part is one of the Hebrew or Arabic `names`."""
    longest_first = "|".join(map(re.escape, sorted(_right_to_left(names), key=len, reverse=True)))
    return re.split(rf"(?<!\w)({longest_first})(?!\w)", text) if longest_first else [text]


def _right_to_left(names: Iterable[str]) -> set[str]:
    return {name for name in names if any(bidirectional(letter) in ("R", "AL") for letter in name)}


def environment(package: str, names: Iterable[str] = ()) -> Environment:
    """For a package's templates, which escape all text.

    The filter `isolated` sets apart each Hebrew or Arabic one of `names` in a sentence. Without that, the amount
    that follows such a name is drawn on its other side, and two names change places.
    """
    right_to_left = _right_to_left(names)

    def isolated(text: str) -> Markup:
        parts = split_at_right_to_left(text, right_to_left)
        return Markup().join(
            Markup("<bdi>%s</bdi>") % part if index % 2 else escape(part) for index, part in enumerate(parts)
        )

    pages = Environment(
        loader=PackageLoader(package), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters |= {"isolated": isolated, "counted": counted, "listed": listed}
    return pages
