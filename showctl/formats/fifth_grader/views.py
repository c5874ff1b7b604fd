"""What each viewer sees. Nothing unrevealed is read here except for the crew."""

from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from showctl.formats import (
    Banner,
    Board,
    Card,
    Cell,
    Fact,
    Group,
    Rung,
    Score,
    Stage,
    Token,
    Viewer,
    cell_marks,
    question_card,
    result_banner,
    score_rows,
)
from showctl.formats.fifth_grader.answers import answers, verdict
from showctl.formats.fifth_grader.pawns import pawns
from showctl.formats.fifth_grader.prompts import crew_prompt, player_prompt
from showctl.formats.fifth_grader.state import (
    CARD_SHOWING,
    CHEATS,
    DECKS,
    MILLION,
    OPEN_QUESTION,
    PICKING,
    Space,
    State,
    Turn,
)

ENDINGS = {"walked": "{name} walks away", "lost": "{name} drops out", "million": "{name} is top of the class!"}


def view(game: State, viewer: Viewer) -> Stage:
    in_turn = game.phase not in ("titles", "standings", "over")
    card_showing = game.phase in CARD_SHOWING
    return Stage(
        heading=_heading(game) if in_turn else game.title,
        prompt=crew_prompt(game) if viewer.crew else player_prompt(game, viewer.player),
        banner=_banner(game),
        board=_board(game, viewer) if in_turn else None,
        card=_card(game, viewer) if card_showing else None,
        scores=_scores(game),
        answers=answers(game, viewer) if card_showing else (),
        ladder=tuple(_ladder(game, in_turn)),
        tokens=tuple(_cheats(game)) if in_turn and game.phase != "payout" else (),
        stakes=tuple(_stakes(game)) if in_turn and _still_to_win(game) else (),
    )


def _heading(game: State) -> str:
    if game.podium is None or game.turn.ending:
        return game.say("{name}’s turn", name=game.player_name)
    return game.say("{name}’s turn, with {helper}", name=game.player_name, helper=game.name(game.podium))


def _banner(game: State) -> Banner | None:
    match game.phase:
        case "titles":
            return Banner("titles", game.title)
        case "turn":
            turns = len(game.turns) + len(game.waiting_for_a_turn)
            count = game.say("Turn {number} of {count}", number=len(game.turns), count=turns)
            return Banner("round", game.say("{name}’s turn", name=game.player_name), count if turns > 1 else "")
        case "safe":
            safe = game.money(game.options.safe_amount(game.turn.step))
            return Banner("special", game.say("{amount} is safe", amount=safe), game.player_name)
        case "million":
            return Banner("special", game.deck_title(MILLION), game.question(game.turn.free[0].slot).category or "")
        case "payout":
            title = game.say(ENDINGS[game.turn.ending], name=game.player_name)
            phrase = "with {amount}" if game.turn.payout else "with nothing from this turn"
            paid = game.say(phrase, amount=game.money(game.turn.payout))
            return Banner("special" if game.champion else "result", title, paid)
        case "standings":
            following = game.say("Next: {name}", name=game.name(game.next_player)) if game.next_player else ""
            return Banner("standings", game.say("Standings"), following)
        case "over":
            return result_banner(game)
    return None


def _board(game: State, viewer: Viewer) -> Board:
    spaces = game.turn.spaces
    rows = (
        Group(
            game.money(game.options.ladder[-1]) if deck == MILLION else game.deck_title(deck),
            tuple(_cell(game, space, viewer) for space in spaces if space.deck == deck),
        )
        for deck in reversed(DECKS)
    )
    return Board(tuple(rows), across=True)


def _cell(game: State, space: Space, viewer: Viewer) -> Cell:
    outcome = next((asked.outcome for asked in game.turn.asked if asked.space == space), None)
    if space.deck == MILLION and outcome is None and game.phase != "million":
        return Cell(space.name, game.say("Last question"), "covered")
    plain = game.say("Last question" if space.deck == MILLION else "Question {number}", number=space.number)
    label = game.question(space.slot).category or plain
    if outcome is None:
        return Cell(space.name, label, marks=cell_marks(game, space.slot, viewer))
    return Cell(space.name, label, "won" if outcome == "won" else "lost" if outcome == "lost" else "played")


def _card(game: State, viewer: Viewer) -> Card:
    asked, revealed = game.asked, game.phase == "revealed"
    return question_card(
        asked.slot,
        game.question(asked.slot),
        viewer,
        game.space_title(asked.space),
        revealed=revealed,
        stake=game.money(asked.stake),
        cell=asked.space.name,
        verdict="right" if revealed and asked.outcome == "won" else "",
    )


def tokens_earned(game: State) -> Counter[int]:
    return Counter(asked.cheats[cheat] for turn in game.turns for asked in turn.asked for cheat in asked.rewarded)


def _scores(game: State) -> tuple[Score, ...]:
    verdicts = {}
    if game.phase in CARD_SHOWING:
        verdicts = {player: verdict(right) for player, right in game.asked.verdicts.items()}
    tokens, pieces = tokens_earned(game), pawns(game)
    rows = score_rows(game.but(control=None, responding=None) if game.phase == "standings" else game, verdicts=verdicts)
    return tuple(structs.replace(row, tokens=tokens[row.player], pawn=pieces[row.player]) for row in rows)


def _standing(game: State, turn: Turn) -> int:
    """A pawn falls to the step that its lost turn paid."""
    return sum(amount <= turn.payout for amount in game.options.ladder) if turn.ending else turn.step


def _still_to_win(game: State) -> bool:
    """Whether the next step is being played for."""
    return game.phase in ("turn", *PICKING) or (game.phase in OPEN_QUESTION and not game.asked.outcome)


def _ladder(game: State, in_turn: bool) -> Iterator[Rung]:
    places = {turn.player: _standing(game, turn) for turn in game.turns if turn.player in game.scores}
    here = places[game.turn.player] if in_turn else None
    target = game.turn.step + 1 if in_turn and _still_to_win(game) else None
    for step, amount in enumerate(game.options.ladder, 1):
        standing = tuple(player for player, place in places.items() if place == step)
        yield Rung(amount, game.options.is_safe(step), standing, step == here, step == target)


def _cheats(game: State) -> Iterator[Token]:
    spent, left = game.turn.spent, game.cheats_left
    for cheat in CHEATS:
        label = game.say(cheat.title())
        if cheat not in spent:
            yield Token(label, "ready" if cheat in left else "spent")
        else:
            active = game.phase in CARD_SHOWING and cheat in game.asked.cheats
            yield Token(label, "active" if active else "spent", game.name(spent[cheat]))


def _stakes(game: State) -> Iterator[Fact]:
    options, step = game.options, game.turn.step
    yield Fact(game.say("Win"), game.money(options.amount(step + 1)))
    if game.phase not in OPEN_QUESTION or options.million_walk or not game.at_the_million:
        yield Fact(game.say("Walk"), game.money(options.amount(step)))
    yield Fact(game.say("Lose"), game.money(options.safe_amount(step)))
