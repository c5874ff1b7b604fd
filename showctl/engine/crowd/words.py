"""Reduces an answer to the words that marking compares."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

Words = tuple[str, ...]

ARTICLES = ("the", "a", "an")
QUESTION_FORM = re.compile(r"^\W*(?:who|what|where|when)(?:s|\s+(?:is|are|was|were))\s+(?=\S)")
ACCENT = re.compile(r"[\u0300-\u036f\u200b-\u200f\ufe0f]")
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i", "&": " and "}
    | {"−": "-", "–": "-", "♯": "#", "\u2044": "/"}
    | dict.fromkeys("'’‘`\u02bc")
)
INITIAL_STOP = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)")
THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?![\d,])")
NUMBER = r"(?:(?<![\w.])-)?(?:(?<![\w.])\.)?\d+(?:[.,:/]\d+)*(?:st|nd|rd|th)?"
COUNTED_PUNCTUATION = "#%@*"
SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(SMALL_NUMBERS.split())} | {
    word: 10 * value for value, word in enumerate(TENS.split(), 2)
}
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd"} | {
    word: f"{value}th"
    for value, word in enumerate(("fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"), 4)
}


def all_words(text: str) -> Words:
    """Without case, accents, punctuation or `What is`, and with numbers in digits. Each symbol is a word."""
    plain = ACCENT.sub("", unicodedata.normalize("NFKD", text.translate(PLAIN_LETTERS)).casefold())
    plain = INITIAL_STOP.sub("", plain.translate(PLAIN_LETTERS))
    plain = THOUSANDS.sub(lambda match: match[0].replace(",", ""), plain)
    words = tuple(_split(QUESTION_FORM.sub("", plain))) or tuple(_split(plain))
    return tuple(_with_digits(words)) or tuple(text.casefold().split())


def key_words(text: str) -> Words:
    """Without articles too. One that ends the text, as in `Vitamin A`, is no article."""
    *first, last = all_words(text) or ("",)
    return (*(word for word in first if word not in ARTICLES), last)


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
        if length:
            yield str(-value if negative else value)
            position += length + negative
        else:
            yield ORDINALS.get(words[position], words[position])
            position += 1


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
