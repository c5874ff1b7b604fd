"""Chooses, from all that the audit knows, what the client is given."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from showctl.engine import rundown
from showctl.engine.registry import rules_of
from showctl.engine.setup import MAX_PLAYERS
from showctl.engine.winners import winners_of
from showctl.log.report.for_client.cast import Cast
from showctl.log.report.for_client.certificates import certificates_of
from showctl.log.report.for_client.crowd import crowd_summaries
from showctl.log.report.for_client.hardest import hardest_of, question_title
from showctl.log.report.for_client.model import Brand, ClientResults, GameSummary, Moment, Person, PictureReaders, Row
from showctl.log.report.for_client.scores import counted_clues, score_lines
from showctl.log.report.for_client.story import story_of
from showctl.log.report.journal import Journal
from showctl.log.report.people import named
from showctl.log.report.results import GameResult, results_of, time_of_day
from showctl.log.report.standings import Standing
from showctl.protocol.theme import PEOPLE_COLOURS, Theme

PODIUM = (1, 2, 3)


def client_results(journal: Journal, theme: Theme, pictures: PictureReaders) -> ClientResults:
    """`theme` is the show's, with its files where they are now."""
    plan, audit = journal.show.plan, results_of(journal)
    styles = {rules_of(game).style for game in plan.games}
    look = theme.look(styles.pop() if len(styles) == 1 else "studio")
    brand = Brand(look, pictures.logo(theme.logo) if theme.logo else None, theme.currency, theme.wording)
    cast = Cast(journal, theme, brand, pictures)
    begun = [game for game in audit.games if game.state.over or counted_clues(game) or game.number == 1]
    games = [_summary(journal, game, cast, brand) for game in begun]
    decided = audit.ended and not plan.rehearsal
    overall = [
        Row(cast[each.player], each.place, each.score, decided and each.place == 1 and each.score > 0, each.right)
        for each in audit.overall
        if plan.overall_standings and len(games) > 1
    ]
    people = [cast[person] for person in dict.fromkeys(_took_part(begun)) if cast.is_named(person)]
    placed = (row.person for game in games for row in game.rows if row.score > 0 and (row.place or 0) in PODIUM)
    people += [each for each in dict.fromkeys(placed) if each.id < 0]
    day = time_of_day((journal.steps or journal.entries)[0].record.wall)
    subtitle = [brand.say("{day} {month} {year}", day=day.day, month=f"{day:%B}", number=day.month, year=day.year)]
    if not decided:
        subtitle.append(brand.say("Rehearsal" if plan.rehearsal else "Not finished"))
    certificates = certificates_of(people, games, overall, brand)
    if audit.crowd:
        boards = crowd_summaries(audit.crowd, cast, brand, "" if decided else subtitle[-1])
        if boards and begun[-1].state.by_crowd:
            # That game's standings are the first leaderboard.
            games[-1] = replace(games[-1], hardest=boards.pop(0)[0].hardest)
        games += (summary for summary, _ in boards)
        certificates += (each for _, awards in boards for each in awards)
    return ClientResults(plan.title, " · ".join(subtitle), brand, games, overall, certificates)


def _took_part(games: list[GameResult]) -> Iterator[int]:
    """The competitors, and then the helpers who gave an answer."""
    for game in (game for game in games if not game.state.by_crowd):
        yield from (game.state.player(standing.player).person for standing in game.standings)
    for game in games:
        answered = {response.person for clue in counted_clues(game) for response in clue.responses}
        yield from (player.person for player in game.state.players if player.person in answered)


def _listed(game: GameResult, cast: Cast) -> Iterator[tuple[Standing, Person]]:
    if not game.state.by_crowd:
        yield from ((each, cast[game.state.player(each.player).person]) for each in game.standings)
        return
    for each, colour in zip(game.standings[:MAX_PLAYERS], cycle(PEOPLE_COLOURS.values())):
        yield each, cast[each.player] if each.player > 0 else Person(each.player, each.name, colour)


def _summary(journal: Journal, game: GameResult, cast: Cast, brand: Brand) -> GameSummary:
    show, rules, state = journal.show, rules_of(game.plan), game.state
    people = {player: state.player(player).person for player in state.competitors}
    rows = [
        Row(person, each.place, each.score, each.wins > 0, each.right, each.statistics)
        for each, person in _listed(game, cast)
    ]
    lines, decided = score_lines(game, rules), state.over and not show.plan.rehearsal
    moments = [
        Moment(
            question_title(line.clue, number, cast, brand) if line.clue else brand.say("Start"),
            {person: line.scores[player] for player, person in people.items() if player in line.scores},
        )
        for number, line in enumerate(lines)
    ]
    story = [] if state.by_crowd else story_of(game, lines, cast, brand, decided=decided)
    story += filter(cast.may_print, rules.highlights(named(journal, state)))
    *others, last = [row.person.name for row in rows if row.winner] or [""]
    headline = f"{', '.join(others)} {brand.say('and')} {last}" if others else last
    if decided:
        verdict = brand.say("Joint winners" if others else "Winner" if last else "No winner")
    else:
        verdict = brand.say("Rehearsal" if show.plan.rehearsal else "Not finished")
    return GameSummary(
        rundown.title_on_air(show, game.number) if len(show.plan.games) > 1 else "",
        verdict,
        winners_of(show, game.number).text if state.by_crowd and headline else headline,
        rows,
        moments[:1] if state.by_crowd else moments,
        story,
        hardest_of(game, counted_clues(game), cast, brand),
    )
