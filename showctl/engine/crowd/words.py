"""Reduces an answer to the words that marking compares."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

Words = tuple[str, ...]

ARTICLES = ("the", "a", "an")
QUESTION_FORM = re.compile(r"^(?:[^\w.-]*(?:who|what|where|when)(?:s|\s+(?:is|are|was|were))(?:\.{2,}|:|\s)\s*(?=\S))+")
ACCENT = re.compile(r"[\xad\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652\u200b-\u200f\u202a-\u202e\u2060\ufe0f]")
EMOJI = re.compile(r"[©®™\u20e3\u231a-\u23ff\u2600-\u266c\u2670-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
"""The gap is for the flat, natural and sharp signs."""
POWER = re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹⁻])")
FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
POWER_OF_A_LETTER = re.compile(r"(?<=[a-z])\^(?=\d)")
CLOSING_MINUS = re.compile(r"\b([a-z]{1,2})-(?=\W*$)")
"""As in the blood group `O-`."""
BARE_POINT = re.compile(r"(?<![\w.])\.(?=\d)")
SHORT_FORMS = {"mt": "mount", "st": "saint", "dr": "doctor"}
"""They are read so only before another word."""
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i", "&": " and "}
    | {"−": "-", "–": "-", "♯": "#", "\u2044": "/", "%": " percent ", "°": " degrees "}
    | dict.fromkeys("'’‘`\u02bc")
)
INITIAL_STOP = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)")
THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?![\d,])")
NUMBER = r"(?:(?<![\w.])-)?(?:(?<![\w.])\.)?\d+(?:[.,:/]\d+)*(?:st|nd|rd|th)?"
COUNTED_PUNCTUATION = "#@*"
SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(SMALL_NUMBERS.split())} | {
    word: 10 * value for value, word in enumerate(TENS.split(), 2)
}
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
LATER_ORDINALS = (
    "fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth "
    "seventeenth eighteenth nineteenth twentieth"
)
ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd"} | {
    word: f"{value}th" for value, word in enumerate(LATER_ORDINALS.split(), 4)
}


def plain_text(text: str) -> str:
    """Without case, accents or apostrophes."""
    if not text.isascii():
        # Taken apart, 2³ would be 23, and 1½ would be 11/2.
        spaced = FRACTION.sub(" ", POWER.sub("^", text)).translate(PLAIN_LETTERS)
        text = unicodedata.normalize("NFC", ACCENT.sub("", unicodedata.normalize("NFKD", spaced)))
    return text.casefold().translate(PLAIN_LETTERS)


def all_words(text: str) -> Words:
    """Without case, accents, punctuation or `What is`, and with numbers in digits. Each symbol is a word."""
    plain = POWER_OF_A_LETTER.sub("", INITIAL_STOP.sub("", plain_text(text)))
    plain = THOUSANDS.sub(lambda match: match[0].replace(",", ""), plain)
    plain = BARE_POINT.sub("0.", CLOSING_MINUS.sub(r"\1−", plain))
    words = tuple(_split(QUESTION_FORM.sub("", plain))) or tuple(_split(plain))
    words = (*(SHORT_FORMS.get(word, word) for word in words[:-1]), *words[-1:])
    return tuple(_with_digits(words)) or tuple(text.casefold().split())


def without_articles(words: Words) -> Words:
    """One that ends the text or has a sign after it, as in `Vitamin A` or `A#`, is no article."""
    kept = (word for word, following in pairwise(words) if word not in ARTICLES or following in "+−#♭")
    return (*kept, words[-1] if words else "")


def run_together(words: Words) -> str:
    """So that `Spider Man` is `Spiderman`, but `1 2` is not `12`."""
    return re.sub(r"(?<!\d) | (?![\d.-])", "", " ".join(words))


def _split(text: str) -> Iterator[str]:
    for index, part in enumerate(re.split(f"({NUMBER})", text)):
        yield from [part] if index % 2 else "".join(map(_spaced, part)).split()


def _spaced(character: str) -> str:
    kind = unicodedata.category(character)[0]
    if kind == "S" or character in COUNTED_PUNCTUATION:
        return f" {character} "
    return character if kind in "LMN" else " "


def _with_digits(words: Words) -> Iterator[str]:
    position = 0
    while position < len(words):
        negative = words[position] in ("minus", "negative")
        value, length = _spelled_number(words[position + negative :])
        if 11 <= value <= 20 and length == 1 and words[position] in NUMBER_WORDS:
            value, length = _spelled_year(value, words[position + 1 :])
        if length:
            yield str(-value if negative else value)
            position += length + negative
        else:
            yield ORDINALS.get(words[position], words[position])
            position += 1


def _spelled_year(century: int, rest: Words) -> tuple[int, int]:
    """Reads `nineteen eighty-four` as one number, and leaves a plain `nineteen` as it is."""
    year, length = _spelled_number(rest)
    return (100 * century + year, 1 + length) if 10 <= year <= 99 and rest[0] in NUMBER_WORDS else (century, 1)


def _spelled_number(words: Sequence[str]) -> tuple[int, int]:
    """The number that these words begin with, and how many of them it takes."""
    total = group = length = 0
    room = 100
    for position, word in enumerate(words):
        if word.isdecimal() and position == 0:
            group, room = int(word), 0
            if word != str(group):
                break
        elif NUMBER_WORDS.get(word, room) < room:
            group, room = group + NUMBER_WORDS[word], 10 if NUMBER_WORDS[word] >= 20 else 0
        elif word == "hundred" and group < 100:
            group, room = (group or 1) * 100, 100
        elif SCALES.get(word, 0) > 100 and (group or not position):
            total, group, room = total + (group or 1) * SCALES[word], 0, 100
        elif word == "and" and length and room == 100:
            continue
        else:
            break
        length = position + 1
    return total + group, length
