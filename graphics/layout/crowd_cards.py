"""The crowd's column beside the game: how the room is doing, above the code to join by."""

from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import structs

from graphics.layout.crowd_words import bars_of, counted, share_right, short_address
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.lettering import Words, words
from showctl.protocol.crowd import CrowdPanel, CrowdQuestion, CrowdResult, Leader
from showctl.protocol.panels import Score

WIDTH, GAP, PADDING = 290, 20, 16
INVITATION_HEIGHT, CODE_SIDE = 356, 232
MIN_SCALE = 0.75
"""Rather than shrink a result further, the code gives way to it."""
LEADERS_ABOVE_CODE, LEADERS_IN_COLUMN, LEADERS_AS_PODS = 3, 6, 4
WITHOUT_CODE = ("join", "podium", "winners")
"""Slides that have the whole frame."""


@dataclass
class Sheet:
    """What CrowdCard.qml draws, added from the top down. Heights and sizes are multiplied by `scale`."""

    top: int = 0
    scale: float = 1
    words: list[Words] = field(default_factory=list)
    bars: list[dict[str, Any]] = field(default_factory=list)
    icons: list[dict[str, Any]] = field(default_factory=list)
    dial: dict[str, Any] | None = None

    def take(self, height: int) -> Box:
        box = Box(PADDING, self.top, WIDTH - 2 * PADDING, round(height * self.scale))
        self.top += box.height
        return box

    def write(self, text: str, box: Box, size: int, **style: object) -> None:
        self.words += words(text, box, max(20, round(size * self.scale)), **style)

    def line(self, text: str, height: int, size: int, **style: object) -> None:
        self.write(text, self.take(height), size, **style)

    def bar(self, height: int, share: float, colour: str) -> None:
        self.bars.append({"box": self.take(height), "share": min(1, share), "colour": colour})


def card_layer(box: Box, key: object, **parts: object) -> Layer:
    empty: dict[str, Any] = {"plate": "", "words": [], "bars": [], "icons": [], "dial": None, "code": None}
    return Layer("CrowdCard", box, empty | parts, key)


def with_leaders_as_scores(shot: Shot) -> Shot:
    """Where the crowd plays the game, its best stand in for the players. A pod belongs to a position."""
    view = shot.view
    if not (view.crowd and view.crowd.is_game) or view.stage.scores:
        return shot
    has_ranks = view.crowd.questions_played > 0
    scores = tuple(
        Score(-position, position, each.name, each.score, place=each.rank if has_ranks else None)
        for position, each in enumerate(view.crowd.contestants[:LEADERS_AS_PODS], 1)
    )
    if (question := view.crowd.question) and question.is_last and question.result:
        # They would give away the podium.
        scores = tuple(structs.replace(each, name="?", score=None, place=None) for each in scores)
    return replace(shot, view=structs.replace(view, stage=structs.replace(view.stage, scores=scores)))


def crowd_column(shot: Shot, area: Box, *, over_camera: bool = False, on_set: bool = False) -> tuple[Layers, Box]:
    """Its layers, and the room that it leaves. Only the programme has the leaders, and a monitor has no code."""
    view, crowd = shot.view, shot.view.crowd
    if crowd is None:
        return {}, area
    banner = view.stage.banner
    in_play = not (view.slide or (banner and banner.kind != "category"))
    has_code = _has_code(shot, crowd) and not on_set
    is_idle = in_play and not (over_camera or on_set) and (has_code or crowd.questions_played > 0)
    has_card = is_idle or (in_play and crowd.question is not None)
    if not (has_code or has_card):
        return {}, area
    column, area = area.cut_right(WIDTH, GAP) if over_camera else area.cut_left(WIDTH, GAP)
    layers: Layers = {}
    needed = _sheet(shot, crowd).top if has_card else 0
    corner, above = column.cut_bottom(INVITATION_HEIGHT, 14)
    if has_code and needed * MIN_SCALE + 2 * PADDING <= above.height:
        layers["invitation"], column = _invitation(shot, crowd, corner), above
    if has_card:
        box = column.cut_bottom(min(column.height, needed + 2 * PADDING))[0] if over_camera else column
        scale = min(1 if over_camera else 1.25, (box.height - 2 * PADDING) / needed)
        sheet = _sheet(shot, crowd, round((box.height - needed * scale) / 2), scale)
        key = (crowd.question and (crowd.question.id, crowd.question.result is None), len(sheet.words))
        parts = {"words": sheet.words, "bars": sheet.bars, "icons": sheet.icons, "dial": sheet.dial}
        layers["crowd"] = card_layer(box, key, plate="stake", **parts)
    return layers, area


def _has_code(shot: Shot, crowd: CrowdPanel) -> bool:
    slide = shot.view.slide
    if slide and (slide.kind == "clear" or slide.template in WITHOUT_CODE):
        return False
    return bool(crowd.link) and crowd.code_in_corner


def _invitation(shot: Shot, crowd: CrowdPanel, box: Box) -> Layer:
    top, room = box.within(box).inset(12, 12).cut_top(48, 4)
    code, foot = room.cut_top(CODE_SIDE, 4)
    texts = words(shot.say("Play along"), top, 40, colour="accent")
    texts += words(short_address(crowd.link), foot, 30, whole=True)
    place = code.centred(CODE_SIDE, CODE_SIDE)
    return card_layer(box, crowd.link, plate="stake", words=texts, code={"link": crowd.link, "box": place})


def _sheet(shot: Shot, crowd: CrowdPanel, top: int = 0, scale: float = 1) -> Sheet:
    sheet, question = Sheet(top, scale), crowd.question
    if question and question.result:
        _result(shot, sheet, question.result)
    elif question and not shot.view.stage.result:
        _count(shot, sheet, crowd, question)
    elif leaders := _leaders_to_list(shot, crowd):
        _leaders(shot, sheet, crowd, leaders)
    else:
        sheet.line(shot.say("The room"), 44, 36, face="label", colour="accent")
        sheet.line(f"{crowd.joined:,}", 110, 96, face="figures", emphasis="raised")
        sheet.line(shot.say("playing"), 40, 32, face="label")
    return sheet


def _leaders_to_list(shot: Shot, crowd: CrowdPanel) -> list[Leader]:
    """Not those who already have the pods."""
    leaders = crowd.contestants if not crowd.is_game else crowd.guests if crowd.teams else ()
    most = LEADERS_ABOVE_CODE if _has_code(shot, crowd) else LEADERS_IN_COLUMN
    return [each for each in leaders[:most] if each.score]


def _leaders(shot: Shot, sheet: Sheet, crowd: CrowdPanel, leaders: list[Leader]) -> None:
    heading = "Top tables" if crowd.teams and not crowd.is_game else "Top guests"
    sheet.line(shot.say(heading), 50, 36, face="label", colour="accent")
    for leader in leaders:
        rank, room = sheet.take(84).inset(0, 4).cut_left(40, 8)
        name, score = room.cut_top(room.height * 58 // 100)
        sheet.write(str(leader.rank), rank, 48, face="figures", colour="accent")
        sheet.write(leader.name, name, 32, align=0)
        sheet.write(shot.money(leader.score), score, 28, face="figures", colour="accent", align=0)
    sheet.line(counted(shot, "{count} playing", crowd.joined), 44, 28, face="label")


def _count(shot: Shot, sheet: Sheet, crowd: CrowdPanel, question: CrowdQuestion) -> None:
    """Nothing moves when the question closes, since that may be the moment of a buzz."""
    sheet.line(shot.say("The room"), 50, 36, face="label", colour="accent")
    face = sheet.take(120)
    face = face.centred(face.height, face.height)
    if (timer := question.timer) and not crowd.is_game:
        sheet.dial = {"box": face, "seconds": timer.seconds, "left": timer.left, "since": timer.since}
    icon = "" if sheet.dial else "writing" if question.open else "lock"
    sheet.icons.append({"box": face.inset(12, 12), "name": icon})
    sheet.line(f"{question.answered:,}", 100, 88, face="figures", emphasis="raised")
    phrase = "of {count} have wagered" if question.wagers else "of {count} have answered"
    sheet.line(counted(shot, phrase, question.entrants), 48, 28, face="label")
    sheet.bar(14, question.answered / max(1, question.entrants), "accent")
    sheet.take(6)


def _result(shot: Shot, sheet: Sheet, result: CrowdResult) -> None:
    sheet.line(shot.say("The room"), 32, 28, face="label")
    sheet.line(share_right(shot, result), 64, 58, colour="accent", emphasis="hero")
    for tally in bars_of(shot, result) if result.answered else ():
        figure, label = sheet.take(42).cut_right(14 + 16 * len(f"{result.answered:,}"), 4)
        if tally.right:
            mark, label = label.cut_left(26, 6)
            sheet.icons.append({"box": mark.centred(26, 26), "name": "right"})
        sheet.write(tally.text, label, 28, align=0)
        sheet.write(f"{tally.count:,}", figure, 28, face="figures", align=1)
        sheet.bar(12, tally.count / result.answered, "right" if tally.right else "wrong")
    if result.fastest:
        sheet.take(12)
        fastest = shot.say("Fastest: {seconds} s").replace("{seconds}", f"{result.fastest_seconds:.1f}")
        sheet.line(fastest, 30, 26, face="label", colour="accent")
        sheet.line(result.fastest, 46, 36)
    if result.against_contestant:
        sheet.take(6)
        sheet.line(result.against_contestant, 60, 28, colour="accent")
