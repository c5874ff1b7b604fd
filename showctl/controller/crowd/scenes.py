"""What every phone may know of a show: its branding, its doors and its question. No response is in any of it."""

from collections import Counter

from msgspec import structs

from showctl.controller.crowd.files import address_of
from showctl.engine.crowd.plan import MAX_ANSWER_CHARACTERS, MAX_GUEST_NAME_CHARACTERS
from showctl.engine.crowd.questions import asked_on_air, counted, crowd_timer, offer_on_air
from showctl.engine.crowd.state import Asked, Crowd
from showctl.engine.show import Show
from showctl.protocol.crowd import PODIUM_SECONDS, Leader
from showctl.protocol.crowd_wire import Branding, Door, Placing, Question, Scene, Setup, TeamChoice
from showctl.protocol.media import ShowFile
from showctl.protocol.panels import Stage
from showctl.protocol.views import View

WINNER_SHOWN_SECONDS = PODIUM_SECONDS[1] + 1
"""A step takes a moment to rise."""


def crowd_of(show: Show) -> Crowd:
    assert show.evening.crowd
    return show.evening.crowd


def theme_files(show: Show) -> list[ShowFile]:
    """Those that a phone uses: the logo and two fonts."""
    theme = show.plan.theme
    look = theme.look(show.real_play.rules.style)
    return [file for file in theme.used_files() if file.path in (theme.logo, look.title_font, look.text_font)]


def picture_of(asked: Asked | None) -> ShowFile | None:
    media = asked.question.media if asked and not asked.is_wager else None
    return media.file if media and media.kind == "picture" else None


def setup_of(show: Show, code: str, origins: tuple[str, ...]) -> Setup:
    plan, theme, style = crowd_of(show).plan, show.plan.theme, show.real_play.rules.style
    look, addresses = theme.look(style), {file.path: address_of(file) for file in theme_files(show)}
    fonts = {"title": look.title_font, "text": look.text_font}
    branding = Branding(
        title=show.plan.title,
        style=style,
        currency=show.real_play.game.theme.currency,
        colours={name: value for name, value in structs.asdict(look).items() if str(value).startswith("#")},
        fonts={use: addresses.get(font, font) for use, font in fonts.items()},
        logo=addresses.get(theme.logo, ""),
        wording=theme.wording,
        teams=tuple(TeamChoice(team.name, bool(team.code)) for team in plan.teams),
        shared_answers=plan.shares_answers,
        max_name_characters=MAX_GUEST_NAME_CHARACTERS,
        max_answer_characters=MAX_ANSWER_CHARACTERS,
        origins=origins,
    )
    return Setup(code, branding, tuple(addresses.values()), plan.limit)


def door_of(crowd: Crowd) -> Door:
    limited = {number: team for number, team in enumerate(crowd.plan.teams, 1) if team.size}
    sizes = Counter(guest.team for guest in crowd.guests if not guest.removed) if limited else Counter()
    return Door(
        "closed" if not crowd.doors_open else "full" if crowd.joined >= crowd.plan.limit else "open",
        crowd.generated_names,
        tuple(team.name for number, team in limited.items() if sizes[number] >= team.size),
    )


def scene_of(show: Show, audience: View) -> Scene:
    """A question that has closed gives way to a slide, or to a side game."""
    asked, stage, slide = asked_on_air(show), audience.stage, audience.slide
    latest = crowd_of(show).asked[-1:]
    scene = Scene(
        "game",
        stage.heading,
        held=show.held,
        over=show.all_shown,
        ended=show.ended,
        stage_only=asked is None and offer_on_air(show) is not None,
        new_game=asked is None and any(each.opened.game != show.real_play.number for each in latest),
    )
    if panel := audience.crowd:
        has_winner = panel.is_game and stage.banner and stage.banner.kind == "winner"
        is_podium = panel.podium and (slide.template == "podium" if slide else has_winner)
        is_secret = bool(panel.is_game and panel.question and panel.question.is_last and panel.question.result)
        scene = structs.replace(scene, secret_ranks=is_secret, podium_seconds=WINNER_SHOWN_SECONDS if is_podium else 0)
    if panel and (scene.over or (slide and slide.template == "podium")):
        scene = structs.replace(scene, top_guests=_podium(panel.guests), top_teams=_podium(panel.teams))
    if slide:
        scene = structs.replace(scene, kind=slide.kind, title=slide.title, text=slide.text)
    elif stage.banner:
        scene = structs.replace(scene, kind=stage.banner.kind, title=stage.banner.title, text=stage.banner.subtitle)
    if asked and (asked.is_open or not (slide or show.play.parked or show.play.interval)):
        question = _question(show, asked, Stage() if show.play.parked else stage)
        is_void = question.state == "revealed" and all(each is not asked for each in counted(show))
        return structs.replace(scene, question=question, void=is_void)
    return scene


def _podium(leaders: tuple[Leader, ...]) -> tuple[Placing, ...]:
    return tuple(
        Placing(each.name, each.score, each.rank) for each in leaders if each.rank in PODIUM_SECONDS and each.score > 0
    )


def _question(show: Show, asked: Asked, stage: Stage) -> Question:
    offer, card, picture = offer_on_air(show), stage.card, picture_of(asked)
    assert offer
    has_game_clock = offer.own_clock and not show.play.parked
    question = Question(
        id=str(asked.id),
        kind="wager" if asked.is_wager else "answer",
        state="open" if asked.is_open else "revealed" if offer.state == "revealed" else "closed",
        heading=card.heading if card else stage.banner.title if stage.banner else "",
        value=None if asked.opened.kind == "wagered-answer" else asked.opened.value,
        clock=(show.timer if has_game_clock else crowd_timer(crowd_of(show))) if asked.is_open else None,
    )
    if asked.is_wager:
        return question
    text, choices = (card.text, card.choices) if card else (asked.question.clue, asked.question.choices)
    return structs.replace(question, text=text, choices=choices, picture=address_of(picture) if picture else "")
