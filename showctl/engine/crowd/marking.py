"""Marks a typed or chosen answer. The judge can change any verdict."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from rapidfuzz.distance import OSA

from showctl.engine.crowd.events import Mark, Marked
from showctl.engine.crowd.words import Words, all_words, key_words, run_together
from showctl.engine.results import correct_choice
from showctl.engine.setup import Question
from showctl.protocol.commands import name_key

MIN_LETTERS_FOR_A_SLIP = 5
NEAR_SIMILARITY = 0.7
MAX_BRACKETS_COMBINED = 4
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
NUMERAL = re.compile(r"m{0,4}(?:cm|cd|d?c{0,3})(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")


def marked(question: Question, text: str) -> Marked:
    if question.choices:
        return _marked_choice(question, text)
    words, accepted = key_words(text), _accepted(question.response, question.accept)
    group = run_together(words)
    is_accepted = any(group == run_together(each) for each in accepted)
    # What is rejected may differ from the response by no more than an article.
    reduced = all_words if is_accepted else key_words
    is_rejected = any(run_together(reduced(each)) == run_together(reduced(text)) for each in question.reject)
    if is_rejected and name_key(text) not in map(name_key, (question.response, *question.accept)):
        return Marked(text, f"{group} rejected" if is_accepted else group, "wrong")
    return Marked(text, group, "right" if is_accepted else _inexact_mark(words, accepted))


def _marked_choice(question: Question, text: str) -> Marked:
    """Two choices may differ only in their case or their spacing."""
    choices = question.choices
    alike = [each for each in choices if name_key(each) == name_key(text)]
    choice = text if text in choices or not alike else alike[0]
    correct = correct_choice(question.response, choices)
    right = question.response if correct is None or question.response in choices else choices[correct]
    return Marked(text, choice, "right" if choice in (right, *question.accept) else "wrong")


@lru_cache(maxsize=8)
def _accepted(response: str, others: tuple[str, ...]) -> tuple[Words, ...]:
    return tuple(dict.fromkeys(key_words(each) for text in (response, *others) for each in _bracket_variants(text)))


def _bracket_variants(text: str) -> Iterator[str]:
    """With and without each part in brackets, for as long as a letter or a digit is left."""
    outside, inside = BRACKETS.split(text), BRACKETS.findall(text)
    yield text
    few = len(inside) <= MAX_BRACKETS_COMBINED
    for kept in product(*((part[1:-1], "") if few else ("",) for part in inside)):
        variant = "".join(before + part for before, part in zip(outside, (*kept, ""), strict=True))
        if any(map(str.isalnum, variant)):
            yield variant


def _inexact_mark(words: Words, accepted: tuple[Words, ...]) -> Mark:
    if any(len(each) == len(words) and all(map(_is_at_most_a_slip, words, each)) for each in accepted):
        return "slip"
    return "near" if any(_is_near(words, each) for each in accepted) else "wrong"


def _is_at_most_a_slip(given: str, wanted: str) -> bool:
    """A slip is one letter added, dropped or changed, or two that have changed places."""
    may_slip = len(wanted) >= MIN_LETTERS_FOR_A_SLIP and wanted.isalpha() and not NUMERAL.fullmatch(wanted)
    return given == wanted or (may_slip and given.isalpha() and OSA.distance(given, wanted) == 1)


def _is_near(given: Words, wanted: Words) -> bool:
    shares_a_word = not set(given).isdisjoint(wanted)
    return shares_a_word or OSA.normalized_similarity("".join(given), "".join(wanted)) >= NEAR_SIMILARITY
