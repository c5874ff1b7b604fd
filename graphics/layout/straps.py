"""Lines of text: a title or a question in a strap, and the line that says what is happening."""

import unicodedata

from graphics.direction import END, LEFT_TO_RIGHT, OWN_DIRECTION, RIGHT_TO_LEFT, is_right_to_left
from graphics.layout.layers import Box, Layer, Shot
from showctl.protocol.panels import Banner, Card

MAX_UNBROKEN_CHARACTERS = 56
WORD_JOINER = "\u2060"
WITHOUT_WORDS = {"picture": "Look at the picture", "audio": "Listen to the clip", "video": "Watch the clip"}


def lettered(choices: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(chr(ord("A") + index), choice) for index, choice in enumerate(choices)]


def question_in_brief(card: Card) -> str:
    """The question and its choices as one text, for where there is no room to set them out."""
    opening = RIGHT_TO_LEFT if is_right_to_left(card.text) else LEFT_TO_RIGHT
    choices = (f"{opening}{letter}: {OWN_DIRECTION}{text}{END}{END}" for letter, text in lettered(card.choices))
    return "\n".join((card.text, "\u2003".join(map(_unbroken, choices)))).strip()


def _unbroken(choice: str) -> str:
    """Lines break between choices, unless one is too long for a line. Chinese and Japanese break without spaces."""
    wide = {letter for letter in choice if unicodedata.east_asian_width(letter) in "WF"}
    if sum(2 if letter in wide else 1 for letter in choice) > MAX_UNBROKEN_CHARACTERS:
        return choice.replace(" ", "\xa0", 1)
    wide = {letter for letter in wide if letter.isalpha() or unicodedata.category(letter).startswith("P")}
    return choice.translate({ord(" "): "\xa0"} | {ord(letter): letter + WORD_JOINER for letter in wide})


def subtitle_follows(banner: Banner) -> bool:
    """Whether the subtitle goes on from the title. The others introduce it."""
    return banner.kind in ("result", "special", "titles")


def title_strap(
    box: Box, text: str, tab: str, *, below: bool = False, ends: float | None = None, over: str = ""
) -> Layer:
    """`ends` is the show time that the tab counts down to, after which it says `over`."""
    model = {"text": text, "tab": tab, "aside": "", "face": "title", "below": below, "ends": ends, "over": over}
    return Layer("LowerThird", box, model, (tab, text))


def banner_strap(box: Box, banner: Banner) -> Layer:
    return title_strap(box, banner.title, banner.subtitle, below=subtitle_follows(banner))


def question_strap(shot: Shot, card: Card, box: Box) -> Layer:
    """A question that the host reads from paper has only its heading."""
    text = question_in_brief(card) or (shot.say(WITHOUT_WORDS[card.media.kind]) if card.media else "")
    text, tab = (text, card.heading) if text else (card.heading, "")
    model = {"text": text, "tab": tab, "aside": card.stake, "face": "text", "below": False, "ends": None}
    return Layer("LowerThird", box, model, (shot.view.game, card.id))


def news(shot: Shot, card: Card, box: Box, align: float, *, plated: bool) -> Layer | None:
    """The response and what came of the question, or else who buzzed, or else the caption."""
    view, stage = shot.view, shot.view.stage
    if result := stage.result:
        model = {"response": card.response, "result": result.text or stage.prompt, "verdict": result.verdict}
        return Layer("Reveal", box, model | {"align": align}, card.id)
    if stage.prompt and not any(lamp.state == "won" for lamp in view.lamps):
        return caption(shot, box, align, plated=plated)
    width = min(620, box.width)
    place = Box(box.x + round((box.width - width) * align), box.y, width, box.height)
    who = next((index for index, score in enumerate(stage.scores) if score.responding), -1)
    return Layer("Buzz", place, {"names": [score.name for score in stage.scores], "who": who}, len(stage.scores))


def caption(shot: Shot, box: Box, align: float, *, plated: bool) -> Layer | None:
    text = shot.view.stage.prompt
    return Layer("Caption", box, {"text": text, "plated": plated, "align": align}, text) if text else None
