"""Marks a typed or chosen answer. The judge can change any verdict."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import OSA

from showctl.engine.crowd.events import Mark, Marked
from showctl.engine.crowd.words import EMOJI, Words, all_words, run_together, without_articles
from showctl.engine.results import correct_choice
from showctl.engine.setup import Question
from showctl.protocol.commands import name_key

MIN_LETTERS_FOR_A_SLIP = 5
NEAR_SIMILARITY = 0.7
MAX_BRACKETS_COMBINED = 4
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
OTHER_ANSWER = re.compile(r"[(\[]\s*(?:also accept|accept|also|or|aka|a\.k\.a\.?)[:\s]\s*([^()\[\]]+)", re.IGNORECASE)
DECIMAL = re.compile(r"-?\d+(?:\.\d+)?")
QUANTITY = re.compile(r"-?\d+(?:[.,]\d+|/[1-9]\d*)?")
SMALL_WORDS = frozenset({"and", "or", "of", "in", "on", "to", "for", "at", "is", "it", "i", "s"})
"""Sharing one of these does not make two answers alike."""
NUMERAL = re.compile(r"m{0,4}(?:cm|cd|d?c{0,3})(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")


def marked(question: Question, text: str) -> Marked:
    if question.choices:
        return _marked_choice(question, text)
    accepted, whole = _accepted(question.response, question.accept), all_words(_undecorated(question, text))
    words = without_articles(whole)
    group = run_together(words)
    is_accepted = not accepted.spellings.isdisjoint((group, run_together(whole)))
    # What is rejected may differ from the response by no more than an article.
    rejected = (each if is_accepted else without_articles(each) for each in map(all_words, question.reject))
    is_rejected = run_together(whole if is_accepted else words) in map(run_together, rejected)
    mark: Mark = "right" if is_accepted else _inexact_mark(words, accepted.words)
    if is_rejected and name_key(text) not in map(name_key, (question.response, *question.accept)):
        mark = "wrong"
    # Spacing and articles can change a verdict, and all of a group must share one.
    return Marked(text, f"{group} {mark}", mark)


def marked_again(old: Question, new: Question, answers: Iterable[Marked]) -> tuple[Marked, ...]:
    """After an edit. An answer follows its choice when that is retyped, as the response does."""
    choices = {each: each for each in old.choices}
    if len(old.choices) == len(new.choices):
        pairs = zip(old.choices, new.choices, strict=True)
        choices |= {was: now for was, now in pairs if was not in new.choices and now not in old.choices}
    marks = ((each.text, marked(new, choices.get(each.group, each.text))) for each in answers)
    return tuple(Marked(text, again.group, again.mark) for text, again in marks)


def _undecorated(question: Question, text: str) -> str:
    """Without emoji, unless they are all of it, or the question's own answers have any."""
    if text.isascii() or any(map(EMOJI.search, (question.response, *question.accept, *question.reject))):
        return text
    bare = EMOJI.sub(" ", text)
    return bare if any(map(str.isalnum, bare)) else text


def _marked_choice(question: Question, text: str) -> Marked:
    """Two choices may differ only in their case or their spacing."""
    choices = question.choices
    alike = [each for each in choices if name_key(each) == name_key(text)]
    choice = text if text in choices or not alike else alike[0]
    correct = correct_choice(question.response, choices)
    right = question.response if correct is None or question.response in choices else choices[correct]
    # An imported question may have several right choices.
    several = () if right in choices else right.split(" | ")
    return Marked(text, choice, "right" if choice in (right, *several, *question.accept) else "wrong")


class _Accepted(NamedTuple):
    words: frozenset[Words]
    spellings: frozenset[str]
    """Run together, with and without articles, so that `aha` is `A-ha`."""


@lru_cache(maxsize=8)
def _accepted(response: str, others: tuple[str, ...]) -> _Accepted:
    texts = (response, *others, *OTHER_ANSWER.findall(response))
    wholes = {all_words(each) for text in texts for each in _bracket_variants(text)}
    words = frozenset(map(without_articles, wholes))
    return _Accepted(words, frozenset(map(run_together, wholes | words)))


def _bracket_variants(text: str) -> Iterator[str]:
    """With and without each part in brackets, for as long as a letter or a digit is left."""
    outside, inside = BRACKETS.split(text), BRACKETS.findall(text)
    yield text
    few = len(inside) <= MAX_BRACKETS_COMBINED
    for kept in product(*((part[1:-1], "") if few else ("",) for part in inside)):
        variant = "".join(before + part for before, part in zip(outside, (*kept, ""), strict=True))
        if any(map(str.isalnum, variant)):
            yield variant


def _inexact_mark(words: Words, accepted: frozenset[Words]) -> Mark:
    if any(len(each) == len(words) and all(map(_is_at_most_a_slip, words, each)) for each in accepted):
        return "slip"
    return "near" if any(_is_near(words, each) for each in accepted) else "wrong"


def _is_at_most_a_slip(given: str, wanted: str) -> bool:
    """A slip is one letter added, dropped or changed, two that have changed places, or the zeros in `0.50`."""
    if "." in given + wanted and DECIMAL.fullmatch(given) and DECIMAL.fullmatch(wanted):
        return Fraction(given) == Fraction(wanted)
    may_slip = len(wanted) >= MIN_LETTERS_FOR_A_SLIP and wanted.isalpha() and not NUMERAL.fullmatch(wanted)
    return given == wanted or (may_slip and given.isalpha() and OSA.distance(given, wanted) == 1)


def _is_near(given: Words, wanted: Words) -> bool:
    """Whether the judge should look. Another number is plainly wrong, however many digits it shares."""
    amounts, wanted_amounts = _amounts(given), _amounts(wanted)
    if amounts and wanted_amounts:
        return not amounts.isdisjoint(wanted_amounts) or _digits(given) == _digits(wanted)
    pairs = product(set(given) - SMALL_WORDS, wanted)
    shares_a_word = any(_is_at_most_a_slip(*pair) for pair in pairs)
    return shares_a_word or OSA.normalized_similarity("".join(given), "".join(wanted)) >= NEAR_SIMILARITY


def _amounts(words: Words) -> set[Fraction]:
    """So that `1/2` and `0,5` are both near to `0.5`."""
    return {Fraction(word.replace(",", ".")) for word in words if QUANTITY.fullmatch(word)}


def _digits(words: Words) -> str:
    return "".join(filter(str.isdecimal, "".join(words)))
