"""What a slide shows: its own words and files, and what a ready-made one takes from the game."""

from collections.abc import Iterator

from msgspec import structs

from showctl.engine import rundown
from showctl.engine.appearances import appearances_by_person
from showctl.engine.crowd import on_air as crowd_words
from showctl.engine.crowd import slides as crowd_slides
from showctl.engine.game import Game
from showctl.engine.order import WINNERS, Item
from showctl.engine.registry import rules_of
from showctl.engine.setup import MAX_PLAYERS, ShowPlan, SlidePlan
from showctl.engine.show import Show
from showctl.engine.winners import winners_of
from showctl.protocol.slides import CROWD_TEMPLATES, Slide, SlideRow

PROMPTS = {
    "welcome": "Welcome everyone.",
    "rules": "Explain the rules.",
    "players": "Introduce the players.",
    "prizes": "Read out the prizes.",
    "sponsors": "Thank the sponsors.",
    "thanks": "Thank everyone, and say goodnight.",
    "winners": "Read out the winners.",
    "break": "Announce the break.",
    "holding": "The holding slide is on air, and the game waits.",
    "clear": "The display is cleared, and the game waits.",
}
LABELS = {
    "welcome": "Welcome",
    "rules": "How to play",
    "players": "Meet the players",
    "prizes": "Prizes",
    "sponsors": "Sponsors",
    "thanks": "Thank you",
    "winners": "Winners",
    "join": "How to join",
    "leaderboard": "Leaderboard",
    "podium": "Podium",
}
ALWAYS_READY = ("welcome", "rules", "players", "thanks")
"""The ready-made slides that need nothing from the show file."""
INTRODUCTIONS = ("rules", "players")
"""The ready-made slides that show the game being played, or else the one to come."""
COVERS = {"holding": "Holding slide", "break": "Break", "clear": "Display cleared"}


def slide_label(plan: ShowPlan, name: str) -> str:
    """A slide's name for the crew."""
    slide = plan.slide(name)
    return slide.title or LABELS.get(slide.template) or name.replace("-", " ").replace("_", " ").capitalize()


def item_label(plan: ShowPlan, item: Item) -> str:
    match item.kind:
        case "slide":
            return slide_label(plan, item.name)
        case "game":
            return plan.games[item.game - 1].title
        case "standings":
            return "Standings" if plan.overall_standings else "Scores"
    return "Break"


def on_air(show: Show) -> Slide | None:
    """The slide that covers the game, with all that it shows."""
    return (slide := show.covering) and _filled(show, slide)


def coming(show: Show) -> Slide | None:
    """The slide or break that follows in the running order, so that a display can prepare it."""
    place = next(show.places_to_come, None)
    if place is None or (slide := show.evening.slide_at(place, 0)) is None:
        return None
    filled = _filled(show, slide)
    # The rules and players of a game are not known until it opens.
    return filled if show.evening.order[place].game == show.real_play.number else structs.replace(filled, rows=())


def host_prompt(show: Show, slide: Slide) -> str:
    if rundown.needs_lineup(show) and not show.slide:
        return "The producer confirms who goes through."
    usual = PROMPTS.get(slide.template or slide.kind) or f"On air: {slide.label}"
    notes = show.plan.slide(slide.name).notes
    return f"{notes} {crowd_words.host_line(show, slide.template)}".strip() or usual


def callable_slides(show: Show) -> list[str]:
    """The show's own slides, and the ready-made ones that have something to show."""
    has_winners = any(game.over for game in rundown.games_so_far(show))
    crowd = CROWD_TEMPLATES if show.plan.crowd else ()
    return [*dict.fromkeys((*show.plan.slides, *ALWAYS_READY, *crowd, *([WINNERS] if has_winners else [])))]


def _filled(show: Show, slide: Slide) -> Slide:
    game, rules = show.real_play.game, show.real_play.rules
    if slide.kind != "own":
        # Between two games, the title of the one that is open would be that of a game that is over.
        return structs.replace(slide, label=COVERS[slide.kind], title=show.plan.title if game.over else "")
    plan = show.plan.slide(slide.name)
    if plan.template in INTRODUCTIONS and game.over and show.next_plan:
        game, rules = rundown.next_game(show.but(play=show.real_play)), rules_of(show.next_plan)
    title, text = _ready_made_words(show, plan, game)
    rows: tuple[SlideRow, ...] = ()
    match plan.template:
        case "rules":
            lines = (*rules.rules_in_brief(game), *crowd_slides.rules(show), *crowd_words.playing_along(show))
            rows = tuple(map(SlideRow, lines))
        case "players" if game.by_crowd:
            rows, text = crowd_slides.players(show)
        case "players":
            rows = tuple(_players(show, game))
            text = game.say("With {names}", names=game.names(helpers)) if (helpers := _helpers(game)) else ""
        case "prizes":
            rows = tuple(_prize(line) for line in plan.text.splitlines() if line.strip())
        case "winners":
            rows = (*_winners(show), *crowd_words.winner_rows(show))
    return structs.replace(
        slide,
        label=slide_label(show.plan, slide.name),
        template=plan.template,
        title=plan.title or title,
        text="" if plan.template == "prizes" else plan.text or text,
        rows=rows,
        media=plan.media,
        seconds=plan.seconds,
        music=plan.music,
    )


def _ready_made_words(show: Show, plan: SlidePlan, game: Game) -> tuple[str, str]:
    """The title and the text that stand in for those that the show leaves out."""
    match plan.template:
        case "welcome":
            return game.say("Welcome"), show.plan.title
        case "rules":
            return game.say("How to play"), ""
        case "players":
            return game.say("Meet the players"), ""
        case "prizes":
            return game.say("Prizes"), ""
        case "sponsors":
            return game.say("With thanks to our sponsors"), ""
        case "thanks":
            return game.say("Thank you"), game.say("Goodnight, and get home safely")
        case "winners":
            return game.say("Tonight’s winners"), ""
        case "join" | "leaderboard" | "podium":
            return crowd_words.title(game, plan.template), ""
    return "", ""


def _helpers(game: Game) -> list[int]:
    return [player.id for player in game.players if not player.competes]


def _players(show: Show, game: Game) -> Iterator[SlideRow]:
    appearances = appearances_by_person(show)
    for player in game.players:
        if player.competes:
            yield SlideRow(player.name, people=(player.name,), appearances=(appearances.get(player.person),))


def _prize(line: str) -> SlideRow:
    """From `First place: A weekend away`."""
    label, colon, prize = line.partition(": ")
    return SlideRow(prize.strip(), label.strip()) if colon and prize.strip() else SlideRow(line.strip())


def _winners(show: Show) -> Iterator[SlideRow]:
    appearances = appearances_by_person(show)
    for number, game in enumerate(rundown.games_so_far(show), 1):
        if game.over:
            people, names, best = winners_of(show, number)
            looks = tuple(appearances.get(game.player(player).person) for player in game.winners)
            yield SlideRow(
                names or game.say("No winner"),
                rundown.title_on_air(show, number),
                "" if best is None else game.money(best),
                people[:MAX_PLAYERS],
                looks or (None,) * len(people[:MAX_PLAYERS]),
            )
