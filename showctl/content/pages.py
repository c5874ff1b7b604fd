"""What the printed pages share: the report, the cards and the cue sheet."""

import re
from collections.abc import Iterable
from unicodedata import bidirectional

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from showctl.content.wording import counted, listed


def environment(package: str, names: Iterable[str] = ()) -> Environment:
    """For a package's templates, which escape all text.

    The filter `isolated` sets apart each Hebrew or Arabic one of `names` in a sentence. Without that, the amount
    that follows such a name is drawn on its other side, and two names change places.
    """
    right_to_left = {name for name in names if any(bidirectional(letter) in ("R", "AL") for letter in name)}
    longest_first = "|".join(map(re.escape, sorted(right_to_left, key=len, reverse=True)))

    def isolated(text: str) -> Markup:
        parts = re.split(rf"(?<!\w)({longest_first})(?!\w)", text) if right_to_left else [text]
        return Markup().join(
            Markup("<bdi>%s</bdi>") % part if index % 2 else escape(part) for index, part in enumerate(parts)
        )

    pages = Environment(
        loader=PackageLoader(package), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters |= {"isolated": isolated, "counted": counted, "listed": listed}
    return pages
