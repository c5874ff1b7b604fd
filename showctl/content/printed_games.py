"""What can be put on paper of each game: only what will really be played."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from showctl.content.boards import Section, grouped, opened
from showctl.content.wording import listed
from showctl.engine import opening, rundown
from showctl.engine.edits import with_edits
from showctl.engine.format import Paper, ScoreLine
from showctl.engine.game import Game
from showctl.engine.registry import rules_of
from showctl.engine.setup import GamePlan, Player, ShowPlan
from showctl.engine.show import Show
from showctl.engine.winners import scores_by_name

MAX_SPARES_PRINTED = 12
TRIAL_SEEDS = range(32)
"""What is the same under all of these is not left to chance."""
RESERVES = ("spare", "tiebreak")
GIVE_IT_A_SHEET = "To have it printed, set a seed and give this game a question sheet of its own."
FIX_THE_SHUFFLE = (
    "To have it printed, tick “The same every time” under Shuffle in the launcher, or put a line such as seed = 7 "
    "at the top of the show file. Then print again."
)


@dataclass
class PrintedGame:
    title: str
    state: Game
    sections: list[Section]
    paper: Paper
    scores: Mapping[int, int | None]
    """None for one that is carried over from a game that is not finished."""
    begun: bool = False
    unknown: list[str] = field(default_factory=list)
    """What the cards leave out, and what to do about it."""
    leaderboard: Mapping[str, int] = field(default_factory=dict)
    """Of a game that the crowd has begun to play."""

    @property
    def score_tables(self) -> list[tuple[str, list[ScoreLine]]]:
        lines = self.paper.lines or tuple(self._line_for_each_question())
        return [(title, list(group)) for title, group in groupby(lines, lambda line: line.group)]

    def _line_for_each_question(self) -> Iterator[ScoreLine]:
        for entry in (entry for section in self.sections for entry in section.entries):
            if not entry.slot.startswith(RESERVES):
                label = f"{entry.label} {entry.question.category or ''}"
                yield ScoreLine("Scores", label, entry.stake, slot=entry.slot)
        yield ScoreLine("Scores", "Final score", kind="total")


def printed_games(plan: ShowPlan, run: Show | None) -> Iterator[PrintedGame]:
    """Every game of a plan or, of a `run` that has begun, those that are left. A run's own plan is the one used."""
    plan = run.plan if run else plan
    earlier = list(rundown.games_so_far(run)) if run else []
    used: set[opening.Identity] = set()
    maybe_used: set[opening.Identity] = set()
    for number, game_plan in enumerate(plan.games, 1):
        if run and number <= run.play.number:
            state = earlier[number - 1]
            if not state.over or number == len(plan.games):
                printed = _printed(game_plan, [state], state.scores, begun=True)
                yield replace(printed, leaderboard=scores_by_name(run) if state.by_crowd else {})
        else:
            players = _line_up(game_plan, number, run)
            questions = with_edits(opening.arrange(game_plan, used), earlier)
            state = opening.first_state(game_plan, plan.theme, players, questions)
            shared = not maybe_used.isdisjoint(_in_play(state))
            fixed = (game_plan.seeded or run is not None) and not shared
            deals = [opened(game_plan, state, seed) for seed in ([game_plan.seed] if fixed else TRIAL_SEEDS)]
            yield _printed(game_plan, deals, _opening_scores(game_plan, state, earlier), shared=shared)
            earlier.append(state)
        used |= opening.used_by(game_plan, state)
        if not state.over:
            maybe_used |= _in_play(state) - used


def _in_play(game: Game) -> set[opening.Identity]:
    return {question.identity for slot, question in game.questions.items() if not slot.startswith(RESERVES)}


def _line_up(plan: GamePlan, number: int, run: Show | None) -> tuple[Player, ...]:
    """In seat order, with stand-ins for the winners who are not known yet."""
    winners = tuple(Player(-place, name) for place, name in enumerate(plan.stand_ins, 1))
    competing = (*(player for player in plan.players if player.competes), *winners)
    if run and run.real_play.lineup and number == run.play.number + 1:
        competing = run.real_play.lineup
    players = (*competing, *(player for player in plan.players if not player.competes))
    return tuple(run.evening.roster.named(player) if run and player.id > 0 else player for player in players)


def _opening_scores(plan: GamePlan, game: Game, earlier: Sequence[Game]) -> Mapping[int, int | None]:
    if not plan.carry_scores:
        return game.scores
    carried: dict[int, int | None] = {}
    for each in earlier:
        scores = rundown.scores_by_person(each)
        if min(scores, default=0) < 0:
            # Anybody who has played so far may be the winner that a stand-in is for.
            carried = dict.fromkeys(carried)
        carried |= scores if each.over else dict.fromkeys(scores)
    return {player: None if player < 0 else carried.get(player, score) for player, score in game.scores.items()}


def _printed(
    plan: GamePlan, deals: list[Game], scores: Mapping[int, int | None], *, begun: bool = False, shared: bool = False
) -> PrintedGame:
    """Keeps what is the same in all of `deals`, which are the ways that the game might open."""
    rules, game = rules_of(plan), deals[0]
    marks = [set(rules.marks(deal).items()) for deal in deals]
    certain = set.intersection(*marks)
    paper = rules.paper(game)
    ordered = all(rules.paper(deal).order == paper.order for deal in deals[1:])
    sections = grouped(game, dict(certain), paper.order if ordered else (), numbered=ordered)
    for section in sections:
        if section.spare:
            del section.entries[MAX_SPARES_PRINTED:]
    missing = [f"where each {mark} is" for mark in sorted({mark for _, mark in set.union(*marks) - certain})]
    missing += [] if ordered else ["the order in which the cards are dealt"]
    unknown = []
    if shared:
        unknown.append("An earlier game draws on the same questions: skip those that it played.")
    if missing:
        remedy = GIVE_IT_A_SHEET if shared else FIX_THE_SHUFFLE
        advice = f"{remedy} If you play from these cards, choose at random."
        unknown.append(f"Not known yet, and not printed: {listed(missing)}. {advice}")
    return PrintedGame(plan.title, game, sections, paper, scores, begun, unknown)
