"""Which way a text runs. The browser overlay's direction.js does the same."""

import re
from collections import Counter
from functools import lru_cache
from unicodedata import bidirectional

from msgspec import structs

from showctl.protocol.panels import Stage

LEFT_TO_RIGHT, RIGHT_TO_LEFT, OWN_DIRECTION, END = "\u2066", "\u2067", "\u2068", "\u2069"
"""Unicode's isolates. What stands between one of the first three and `END` does not reorder the text around it."""
ISOLATED = re.compile(f"[{LEFT_TO_RIGHT}{RIGHT_TO_LEFT}{OWN_DIRECTION}][^{END}]*")


@lru_cache(64)
def is_right_to_left(text: str) -> bool:
    """Goes by most of the letters outside isolates, since a word in one script may open a sentence in another."""
    for part in (ISOLATED.sub("", text), text):
        kinds = Counter(map(bidirectional, part))
        if kinds["R"] or kinds["AL"] or kinds["L"]:
            return kinds["R"] + kinds["AL"] > kinds["L"]
    return False


def with_names_isolated(stage: Stage) -> Stage:
    """Keeps a name that runs the other way from turning round the sentence that it is in."""
    names = {each.name for each in stage.scores} | {each.name for each in stage.answers}
    names |= {token.holder for token in stage.tokens if token.holder}

    def isolate(sentence: str) -> str:
        kinds = set(map(bidirectional, sentence))
        if not (names and "L" in kinds and kinds & {"R", "AL"}):
            return sentence
        anyone = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{anyone})(?!\w)", lambda name: OWN_DIRECTION + name[0] + END, sentence)

    banner, result = stage.banner, stage.result
    return structs.replace(
        stage,
        heading=isolate(stage.heading),
        prompt=isolate(stage.prompt),
        banner=banner and structs.replace(banner, title=isolate(banner.title), subtitle=isolate(banner.subtitle)),
        result=result and structs.replace(result, text=isolate(result.text)),
    )
