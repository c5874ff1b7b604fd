"""What to say or do next."""

from showctl.formats.jeopardy import clues, final, tiebreak
from showctl.formats.jeopardy.dice import undecided
from showctl.formats.jeopardy.state import State

MUST_BE_A_QUESTION = "A response that is not a question is wrong."


def crew_prompt(game: State) -> str:
    picker = game.name(game.control) if game.control else ""
    if contest := undecided(game):
        again = "A tie! " if contest.attempt > 1 else "A dead heat! " if contest.purpose == "buzz" else ""
        return f"{again}Ask {game.roll_call(contest.waiting)} to roll."
    match game.phase:
        case "titles":
            return f"Welcome everyone, and introduce {game.roll_call(game.competitors)}."
        case "round":
            return f"Announce {game.round_title(game.round)}, then reveal the categories."
        case "categories":
            return "Read out the category."
        case "dice":
            return f"{picker} won the roll, and will pick first."
        case "board":
            return f"{void_notice(game)}. Next pick: {picker}." if game.just_voided else f"Next pick: {picker}."
        case "daily-double" if game.control:
            low, high = map(game.money, clues.wager_range(game, game.control))
            return f"Daily Double! Ask {picker} for a wager from {low} to {high}."
        case "reading":
            return "Read the clue, then arm the buzzers."
        case "armed":
            missed = len(game.yet_to_respond) < len(game.tied or game.competitors)
            return f"Open to {game.roll_call(game.yet_to_respond)}." if missed else "The buzzers are open."
        case "time-up":
            return "Time is up, and the buzzers are closed. Show the response when you are ready."
        case "responding":
            return _responding(game)
        case "closed":
            return _closed(game, picker)
        case "tiebreak":
            return f"{game.roll_call(game.tied)} are tied. The first right response wins the game."
        case "over":
            return f"Congratulate {game.names(game.winners)}!" if game.winners else "Nobody wins. Thank the players."
    return _final(game)


def void_notice(game: State) -> str:
    question = game.question(game.just_voided)
    amount = game.money(question.value or 0)
    return game.say("{category} for {amount} does not count", category=question.category, amount=amount)


def _responding(game: State) -> str:
    assert game.responding
    name, clue = game.name(game.responding), game.open_clue
    if game.responding in game.departed:
        return f"{name} had buzzed here, and has since left the game. Rule on that response, or redo."
    if clue.time_up:
        return f"Time is up for {name}. Right or wrong?"
    opening = f"Read the clue to {name}." if clue.daily_double else f"Call on {name}."
    if clue.clock_waits:
        opening = f"Read the clue to {name}, then start the clock."
    return f"{opening} {MUST_BE_A_QUESTION}" if clues.why_not_rephrase(game) else opening


def _closed(game: State, picker: str) -> str:
    right = [ruling.player for ruling in game.rulings.get(game.open_clue.slot, ()) if ruling.right]
    opening = f"Right: {game.names(right)}." if right else "Give the correct response."
    if game.open_clue.slot in game.voided:
        opening = "Say that this clue does not count."
    if game.tied:
        return opening
    return f"{opening} Next pick: {picker}." if game.unplayed(game.board) else f"{opening} That ends the round."


def _final(game: State) -> str:
    if game.phase == "final":
        out = [player for player in game.competitors if player not in game.finalists]
        return "Announce the Final." + (f" It goes ahead without {game.roll_call(out)}." if out else "")
    if game.phase == "final-wagers":
        missing = final.missing_wagers(game)
        is_spare = game.final_slot in game.swapped and game.open_final.wagers
        again = " This Final is a spare: whoever wagered on another category may wager again." if is_spare else ""
        if not missing:
            return f"The wagers are in.{again}"
        anyone = any(game.scores[player] < game.final_allowance for player in missing)
        allowance = f" A player below {game.money(game.final_allowance)} may still wager that much." if anyone else ""
        return f"Read the category.{allowance} Waiting for wagers from {game.roll_call(missing)}.{again}"
    if game.phase == "final-reading":
        return "Read the clue, then start the clock. They can write once it runs."
    if game.phase == "final-think":
        has_been_read = game.options.host_starts_clock and game.options.final_seconds
        return f"{'They are writing' if has_been_read else 'Read the clue'}. Remind them to write a question."
    if missing := final.missing_rulings(game):
        return f"Rule on {game.roll_call(missing)}. {MUST_BE_A_QUESTION}"
    beat = final.next_beat(game)
    if beat:
        return f"Next: {final.beat_name(game, beat)}."
    if len(game.leaders) < 2:
        return "That is the game. Announce the result."
    sequel = "A tiebreak clue will decide the game." if tiebreak.is_needed(game) else "They share the win."
    return f"{game.roll_call(game.leaders)} are tied. {sequel}"


def player_prompt(game: State, player: int | None) -> str:
    """What a player should do. For the audience it is a caption."""
    if game.phase == "board" and game.control:
        pick = game.say("Your pick" if player == game.control else "{name} picks", name=game.name(game.control))
        return f"{void_notice(game)} · {pick}" if game.just_voided else pick
    if game.phase == "time-up":
        return game.say("Time is up")
    if game.phase == "daily-double" and game.control:
        phrase = "Make your wager" if player == game.control else "{name} is wagering"
        return game.say(phrase, name=game.name(game.control))
    if game.phase == "final-wagers" and (player is None or player in game.finalists):
        return game.say("Make your wager" if player else "Make your wagers")
    if game.final and not game.tied and not game.over and player is not None and player not in game.finalists:
        return game.say("You are not in the Final")
    if game.phase == "final-reading" and player in game.finalists:
        return game.say("Get ready to write")
    if game.phase == "final-think" and player in game.finalists:
        return game.say("Write your response as a question")
    return ""
