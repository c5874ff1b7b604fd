"""The crowd's slides: the code to join by, the leaderboards, and the podium."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from graphics.direction import END, OWN_DIRECTION
from graphics.layout.crowd_cards import card_layer
from graphics.layout.crowd_words import counted, leaderboards, names_at, short_address, why_no_joining
from graphics.layout.layers import Box, Layer, Layers, Shot
from graphics.layout.lettering import words
from showctl.protocol.crowd import PODIUM_SECONDS, CrowdPanel, Leader, Place
from showctl.protocol.slides import CROWD_TEMPLATES, Slide
from showctl.protocol.views import View

ROWS, ROWS_OVER_CAMERA = 8, 5
STEP_HEIGHTS = {1: 1, 2: 0.76, 3: 0.58}
"""By rank, as a share of the tallest."""
RANKS_FROM_THE_LEFT = (2, 1, 3)


def crowd_slide(view: View) -> Slide | None:
    """The crowd's slide that is on air, or the one that stands in for the standings or the winner of its game."""
    if (crowd := view.crowd) is None:
        return None
    if view.slide:
        return view.slide if view.slide.template in CROWD_TEMPLATES else None
    banner = view.stage.banner if crowd.is_game else None
    if banner and banner.kind == "standings" and crowd.questions_played:
        return Slide("own", template="leaderboard", title=banner.title, text=banner.subtitle)
    if banner and banner.kind == "winner" and crowd.podium:
        return Slide("own", template="podium", title=banner.subtitle)
    return None


def with_crowd_slide(shot: Shot) -> Shot:
    slide = None if shot.view.slide else crowd_slide(shot.view)
    return replace(shot, view=structs.replace(shot.view, slide=slide)) if slide else shot


def crowd_body(shot: Shot, slide: Slide, body: Box, *, over_camera: bool = False) -> Layers:
    """What stands under the slide's title."""
    crowd = shot.view.crowd
    assert crowd
    # A game's banner has no time of its own.
    since = slide.since if slide.name else None
    if slide.template == "join":
        return _join(shot, crowd, body, over_camera=over_camera)
    if slide.template == "leaderboard" and (boards := leaderboards(shot, crowd)):
        return {"feature": _leaderboards(shot, boards, body, since, over_camera=over_camera)}
    if slide.template == "podium" and crowd.podium:
        stage = body.cut_bottom(540)[0].cut_left(1200)[0] if over_camera else body
        return {"feature": _podium(shot, crowd, stage, since)}
    box = body.cut_bottom(240)[0].cut_left(900)[0] if over_camera else body.centred(1200, 280)
    top, foot = box.within(box).inset(24, 24).cut_top(box.height * 48 // 100)
    texts = words(shot.say("No scores yet"), top, 110, emphasis="raised")
    texts += words(counted(shot, "{count} playing", crowd.joined), foot, 60, face="label", colour="accent")
    return {"feature": card_layer(box, "no scores", plate="stake" if over_camera else "", words=texts)}


def _join(shot: Shot, crowd: CrowdPanel, body: Box, *, over_camera: bool) -> Layers:
    """The count has a layer of its own, so that a new guest costs one small image."""
    layers: Layers = {}
    closed = why_no_joining(shot, crowd)
    link = "" if closed else crowd.link
    if over_camera:
        body = body.cut_bottom(420)[0].cut_left(1180 if link else 700)[0]
        layers["board"], body = Layer("Surface", body, {"kind": "stake"}, "stake"), body.inset(26, 26)
    room, code, texts = body.within(body), None, []
    if link:
        place, room = room.cut_left(min(room.height, room.width * 46 // 100), 40)
        code = {"link": link, "box": place.centred(place.width, place.width)}
    above, below = room.cut_top(room.height * (44 if link else 30) // 100, 10)
    if link:
        first, second = above.cut_top(above.height * 42 // 100)
        texts += words(shot.say("Scan the code, or go to"), first, first.height // 2, face="text", emphasis="raised")
        texts += words(short_address(link), second, 96, colour="accent", emphasis="raised", whole=True)
    else:
        line = closed or shot.say("Play along on your phone")
        texts += words(line, above, above.height * 45 // 100, face="text", emphasis="raised")
    layers["invitation"] = card_layer(body, (link, closed), words=texts, code=code)
    box = Box(body.x + below.x, body.y + below.y, below.width, below.height)
    figure, label = box.within(box).inset(0, box.height // 12).cut_top(box.height * 60 // 100)
    count = words(f"{crowd.joined:,}", figure, min(200, figure.height), face="figures", emphasis="raised")
    tables = counted(shot, "playing at {count} tables", crowd.teams_joined)
    count += words(
        tables if crowd.teams_joined > 1 else shot.say("playing"), label, label.height * 3 // 4, face="label"
    )
    return layers | {"crowd": card_layer(box, "joined", words=count)}


def _leaderboards(
    shot: Shot, boards: list[tuple[str, tuple[Leader, ...]]], body: Box, since: float | None, *, over_camera: bool
) -> Layer:
    boards = [(heading, leaders[: ROWS_OVER_CAMERA if over_camera else ROWS]) for heading, leaders in boards]
    if over_camera:
        body = body.cut_bottom(46 + 76 * max(len(leaders) for _, leaders in boards))[0]
        body = body.cut_left(min(body.width, 900 * len(boards), 1400))[0]
    depth = max(len(leaders) for _, leaders in boards)
    rows: list[dict[str, Any]] = []
    headings = []
    for (heading, leaders), lane in zip(
        boards, body.within(body).grid(len(boards), len(boards), 32, 1200), strict=True
    ):
        if len(boards) > 1 or over_camera:
            top, lane = lane.cut_top(46, 8)
            headings.append({"text": heading, "box": top})
        pitch = min(116, (lane.height + 8) // depth)
        boxes = [Box(lane.x, lane.y + index * pitch, lane.width, pitch - 8) for index in range(len(leaders))]
        earlier = sorted(leaders, key=lambda each: each.earlier_rank)
        rows += (
            _row(shot, each, leaders, box, boxes[earlier.index(each)].y)
            for each, box in zip(leaders, boxes, strict=True)
        )
    model = {"rows": rows, "headings": headings, "since": since}
    return Layer("Leaderboard", body, model, [[each.id for each in leaders] for _, leaders in boards])


def _row(shot: Shot, leader: Leader, leaders: tuple[Leader, ...], box: Box, earlier_y: int) -> dict[str, Any]:
    """The leader is lit, or else those who go through to the next game."""
    had_ranks, view = any(each.earlier_score for each in leaders), shot.view
    through = {each.name for each in view.stage.scores if each.winner} if view.phase == "interval" else set()
    return {
        "box": box,
        "earlierY": earlier_y,
        "name": leader.name,
        "rank": str(leader.rank),
        "earlierRank": str(leader.earlier_rank) if had_ranks else "",
        "score": shot.money(leader.score),
        "earlierScore": shot.money(leader.earlier_score),
        "climbed": had_ranks and leader.rank < leader.earlier_rank,
        "lit": leader.name in through if through else leader.rank == 1 and leader.score > 0,
    }


def _podium(shot: Shot, crowd: CrowdPanel, body: Box, since: float | None) -> Layer:
    room, texts = body.within(body), []
    best = [each for each in crowd.guests if each.rank == 1 and each.score]
    if crowd.teams and len(best) == 1:
        foot, room = room.cut_bottom(60, 14)
        line = shot.say("Top guest: {name}").replace("{name}", OWN_DIRECTION + best[0].name + END)
        texts.append({"text": f"{line} · {shot.money(best[0].score)}", "box": foot.centred(900, 60)})
    places = sorted(crowd.podium, key=lambda place: RANKS_FROM_THE_LEFT.index(place.rank))
    lanes = room.grid(len(places), len(places), 20, 480 if len(places) > 1 else 760)
    # The steps take what the names leave, down to a height at which their figures can be read.
    spare = min((room.height - 30 - _card_height(shot, each)) / STEP_HEIGHTS[each.rank] for each in places)
    tallest = max(spare, room.height * 0.45)
    steps = [_step(shot, place, lane, tallest) for place, lane in zip(places, lanes, strict=True)]
    delay = min(step["at"] for step in steps) - PODIUM_SECONDS[3]
    steps = [step | {"at": step["at"] - delay} for step in steps]
    model = {"steps": steps, "notes": texts, "since": since, "climax": PODIUM_SECONDS[1] - delay}
    return Layer("Podium", body, model, crowd.podium)


def _card_height(shot: Shot, place: Place) -> int:
    return 120 + 50 * len(names_at(shot, place))


def _step(shot: Shot, place: Place, lane: Box, tallest: float) -> dict[str, Any]:
    names, lit = names_at(shot, place), place.rank == 1
    block, above = lane.cut_bottom(round(tallest * STEP_HEIGHTS[place.rank]), 10)
    card = above.cut_bottom(min(above.height - 20, _card_height(shot, place)))[0]
    lines = card.within(card).inset(34, 16).grid(len(names), 1, 0)
    return {
        "at": PODIUM_SECONDS[place.rank],
        "lit": lit,
        "block": block,
        "card": card,
        "rank": str(place.rank),
        "score": shot.money(place.score),
        "names": [
            each
            for name, line in zip(names, lines, strict=True)
            for each in words(name, line, min(84, line.height * 4 // 5), colour="ink" if lit else "on-pod")
        ],
    }
