"""What each viewer sees. Nothing unrevealed is read here except for the crew."""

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
from showctl.formats.fifth_grader import tallies
from showctl.formats.fifth_grader.answers import answers, verdict
from showctl.formats.fifth_grader.class_view import class_helpers
from showctl.formats.fifth_grader.pawns import pawns
from showctl.formats.fifth_grader.prompts import crew_prompt, player_prompt
from showctl.formats.fifth_grader.results import tokens_earned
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
        tokens=(*_cheats(game), *_lives(game)) if in_turn and game.phase != "payout" else (),
        stakes=(*_stakes(game), *_counts(game)) if in_turn else (),
        helpers=tuple(class_helpers(game, in_turn)),
    )


def _heading(game: State) -> str:
    if game.turn.fun == "playing" and game.podium is not None:
        return game.say("{name}’s turn for fun, with {helper}", name=game.player_name, helper=game.name(game.podium))
    if game.turn.fun:
        return game.say("{name}’s turn for fun", name=game.player_name)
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
            return _payout_banner(game)
        case "standings":
            following = game.say("Next: {name}", name=game.name(game.next_player)) if game.next_player else ""
            return Banner("standings", game.say("Standings"), following)
        case "over":
            return _closing_banner(game)
    return None


def _payout_banner(game: State) -> Banner:
    turn, name = game.turn, game.player_name
    if turn.fun:
        kept = game.say("{name} kept {amount}", name=name, amount=game.money(turn.payout)) if turn.payout else ""
        title = tallies.class_result(game, [turn]) or f"{name}: {tallies.right_answers(game, [turn])}"
        return Banner("result", title, kept)
    phrase = "with {amount}" if turn.payout else "with nothing from this turn"
    paid = game.say(phrase, amount=game.money(turn.payout))
    return Banner("special" if game.champion else "result", game.say(ENDINGS[turn.ending], name=name), paid)


def _closing_banner(game: State) -> Banner:
    """Where nobody has won, a game that counted more than money ends on that."""
    if not game.winners and (result := tallies.class_result(game, game.turns)):
        return Banner("result", result, game.say("Thanks for playing"))
    if not game.winners and any(asked.for_fun for turn in game.turns for asked in turn.asked):
        return Banner("result", game.say("Thanks for playing"), tallies.right_answers(game, game.turns))
    return result_banner(game)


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
        stake=game.say("For fun") if asked.for_fun else game.money(asked.stake),
        cell=asked.space.name,
        verdict="right" if revealed and asked.outcome == "won" else "",
    )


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
    undecided = game.phase in ("turn", *PICKING) or (game.phase in OPEN_QUESTION and not game.asked.outcome)
    return undecided and not game.turn.ending


def _ladder(game: State, in_turn: bool) -> Iterator[Rung]:
    places = {turn.player: _standing(game, turn) for turn in game.turns if turn.player in game.scores}
    here = places[game.turn.player] if in_turn else None
    target = game.target_step if in_turn and _still_to_win(game) else None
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
            # The game does not know which holder of a seat helped on an earlier question.
            handed_on = any(each.id == spent[cheat] != each.person for each in game.players)
            holder = game.name(spent[cheat]) if active or not handed_on else ""
            yield Token(label, "active" if active else "spent", holder)


def _lives(game: State) -> Iterator[Token]:
    if not game.options.extra_lives or game.turn.fun:
        return
    if game.lives_left:
        yield Token(tallies.lives(game, game.lives_left), "ready")
    else:
        yield Token(game.say("Lives"), "spent")


def _counts(game: State) -> Iterator[Fact]:
    """What is counted besides money."""
    if game.class_members:
        yield tallies.running_score(game)
    elif game.turn.fun and game.phase != "payout":
        yield Fact(game.say("So far"), tallies.right_answers(game, [game.turn]))


def _stakes(game: State) -> Iterator[Fact]:
    options, step = game.options, game.turn.step
    if game.turn.fun and game.turn.payout and game.phase != "payout":
        yield Fact(game.say("Winnings"), game.money(game.turn.payout))
    if not _still_to_win(game):
        return
    yield Fact(game.say("Win"), game.money(options.amount(game.target_step)))
    if game.phase not in OPEN_QUESTION or not (game.asked.locked or (game.at_the_million and not options.million_walk)):
        yield Fact(game.say("Walk"), game.money(options.amount(step)))
    yield Fact(game.say("Lose"), tallies.lives(game, 1) if game.lives_left else game.money(options.safe_amount(step)))
