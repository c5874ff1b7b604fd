"""Text as the library compares it: without case, accents or punctuation."""

import re
from hashlib import blake2b
from unicodedata import normalize

from showctl.engine.setup import Question

_IGNORED = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u200b-\u200f\ud800-\udfff'’]")
"""Accents, Hebrew and Arabic vowel marks, invisible marks and apostrophes."""
_WORD = re.compile("[^\0-/:-`{-\xbf\u05be\u060c\u061f\u2000-\u206f\u3000-\u303f]+")
_UNSPACED = re.compile("([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff])")
"""Thai, Lao, Japanese and Chinese, which put no space between words."""
_PUNCTUATION = re.compile('[\\s.,;:!?"“”„‘«»()\\[\\]…_–—-]+')
_LEAD_IN = re.compile(r"^\s*(?:(?:what|who|where)(?:s|\s+(?:is|are|was|were))\s+)?(?:(?:the|an?)\s+)?")


def words(text: str) -> list[str]:
    """The words of a text. In a script without spaces, a word's characters are divided by spaces."""
    found = _WORD.findall(_plain(text))
    return found if text.isascii() else [_UNSPACED.sub(r" \1 ", word) for word in found]


def likeness(question: Question) -> str:
    """Equal for a question that an audience would know again, though it was retyped, moved or given another value."""
    clue, response = _plain(question.clue), _LEAD_IN.sub("", _plain(question.response))
    return blake2b(_PUNCTUATION.sub("", f"{clue}\0{response}").encode(), digest_size=8).hexdigest()


def _plain(text: str) -> str:
    return _IGNORED.sub("", normalize("NFKD", text).casefold())
