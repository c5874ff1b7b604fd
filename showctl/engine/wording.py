"""Phrases that suit a team's name as well as a person's."""

from collections.abc import Mapping

SHOWN_AS = {
    "{name} picks": "Next pick: {name}",
    "{name} is wagering": "Waiting for a wager: {name}",
    "{name} chooses a classmate": "Choosing a classmate: {name}",
    "{name} walks away": "{name} walked away",
    "{name} drops out": "{name} dropped out",
    "{name} is top of the class!": "Top of the class: {name}!",
    "{name} has locked in": "{name} locked in",
    "{name} peeks at {helper}’s answer": "{name} peeked at {helper}’s answer",
    "{name} copies {helper}": "{name} copied {helper}",
    "{name} still has the Save": "{name} can still use the Save",
}
"""By their keys under a theme's `[wording]`, which never change."""


def possessive(name: str) -> str:
    """`Ana’s`, or `The Lab Rats’`."""
    return f"{name}’" if name.casefold().endswith("s") else f"{name}’s"


def filled(phrase: str, wording: Mapping[str, str], values: Mapping[str, object]) -> str:
    """The phrase in a theme's wording, with `{name}` and the like filled in. Values are never searched for braces."""
    text, *rest = wording.get(phrase, SHOWN_AS.get(phrase, phrase)).split("{")
    for part in rest:
        key, brace, tail = part.partition("}")
        if not brace or key not in values:
            text += "{" + part
        elif tail.startswith("’s") and not tail[2:3].isalpha():
            text += possessive(str(values[key])) + tail[2:]
        else:
            text += f"{values[key]}{tail}"
    return text
