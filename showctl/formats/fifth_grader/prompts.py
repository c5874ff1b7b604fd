"""What to say or do next."""

from showctl.formats import possessive
from showctl.formats.fifth_grader import cheats, questions, rulings, turns
from showctl.formats.fifth_grader.state import State


def crew_prompt(game: State) -> str:
    match game.phase:
        case "titles":
            the_class = f" Then the class: {game.names(game.classmates)}." if game.classmates else ""
            return f"Welcome everyone, and introduce {game.roll_call(game.competitors)}.{the_class}"
        case "over":
            return f"Congratulate {game.names(game.winners)}!" if game.winners else "Nobody wins. Thank the players."
        case "turn":
            kit = " with a Peek, a Copy and a Save" if game.cheats_left else ""
            return f"Bring up {game.player_name}, starting below the ladder{kit}."
        case "board" | "million":
            return _picking(game)
        case "writing":
            return _writing(game)
        case "answering":
            return _answering(game)
        case "locked" | "saving" | "checking":
            return _ruling(game)
        case "revealed":
            return f"Give the correct answer. {_result(game)}"
        case "safe":
            safe = game.money(game.options.safe_amount(game.turn.step))
            return f"Whatever happens now, {game.player_name} will leave with at least {safe}."
        case "payout":
            return _result(game) if game.champion else f"{_result(game)} Thank them for playing."
    opening = "Read out the standings."
    if game.left_during and not game.turn.ending:
        opening = f"{game.player_name} left the game. To go on with that turn, add {game.player_name} again."
    return opening + (f" Next: {game.name(game.next_player)}." if game.next_player else "")


def _picking(game: State) -> str:
    name, stake = game.player_name, game.money(game.options.amount(game.turn.step + 1))
    if turns.needs_classmate(game):
        return f"Ask {name} to choose a classmate."
    if game.phase == "board":
        return f"Ask {name} to pick a question for {stake}."
    warnings = [] if game.options.million_walk else ["Once it shows, they must answer."]
    warnings += [] if game.options.million_cheats else ["No cheat applies."]
    choice = "" if questions.why_not_walk(game) else f", or walk with {game.money(game.pawn_amount)}"
    return " ".join([f"Read the subject. {name} can play for {stake}{choice}.", *warnings])


def _writing(game: State) -> str:
    wanted = game.helpers if game.cheats_left else ()
    writings = {helper: game.writing(game.asked.slot, helper) for helper in wanted}
    waiting = [helper for helper, writing in writings.items() if not (writing.text or writing.ink)]
    if not wanted:
        return f"Read the question, and give {game.player_name} time to think."
    if not waiting:
        return "Every helper’s answer is in. Call pens down."
    return f"Read the question. Before pens down, wait for an answer from {game.roll_call(waiting)}."


def _answering(game: State) -> str:
    choices = ["lock in", *(cheat.title() for cheat in game.cheats_left if cheat != "save")]
    choices += [] if questions.why_not_walk(game) else [f"walk with {game.money(game.pawn_amount)}"]
    *others, last = choices
    ask = f"Ask {game.player_name} to {', '.join(others)}{' or ' if others else ''}{last}."
    peeked = game.asked.cheats.get("peek")
    if peeked is None:
        return ask
    helper = game.name(peeked)
    if peeked in game.classmates:
        return f"Read out {possessive(helper)} answer. {ask}"
    return f"Only {game.player_name} may see {possessive(helper)} answer, so do not read it out. {ask}"


def _ruling(game: State) -> str:
    name, asked, waiting = game.player_name, game.asked, rulings.due(game)
    if game.phase == "saving":
        offer = f"Only {game.names(game.helpers)} can save them." if game.podium else "Do they want the Save?"
        if game.helpers and all(asked.verdicts.get(helper) is False for helper in game.helpers):
            return f"{name} got it wrong. The Save cannot help, since that answer was ruled wrong too."
        return f"{name} got it wrong, but keep the correct answer back. {offer}"
    if asked.outcome:
        return f"{_result(game)} Before the correct answer, rule on {game.names(waiting)}."
    relied = cheats.relied_on(game)[0]
    if relied == game.turn.player:
        return f"{name} locked in. Right or wrong?"
    ask = "Right or wrong?" if relied in asked.shown else "Turn it over, then rule."
    how = "will be saved if {} answer is right" if "save" in asked.cheats else "will be right or wrong with {} answer"
    return f"{name} {how.format(possessive(game.name(relied)))}. {ask}"


def _result(game: State) -> str:
    name, payout = game.player_name, game.money(game.turn.payout)
    match game.turn.ending:
        case "million":
            return f"{name} won {payout}!"
        case "walked":
            return f"{name} walked away with {payout}."
        case "lost":
            return f"{possessive(name)} turn is lost, and pays {payout if game.turn.payout else 'nothing'}."
    how = "got the Save, and climbed" if "save" in game.asked.cheats else "climbed"
    return f"{name} {how} to {game.money(game.pawn_amount)}."


def player_prompt(game: State, player: int | None) -> str:
    """What a player should do. For the audience it is a caption."""
    if game.over or not game.turns:
        return ""
    own, name = player == game.turn.player, game.player_name
    match game.phase:
        case "board" if turns.needs_classmate(game):
            return game.say("Choose a classmate" if own else "{name} chooses a classmate", name=name)
        case "board":
            return game.say("Your pick" if own else "{name} picks", name=name)
        case "writing":
            return game.say("Write your answer" if player else "Write your answers")
        case "answering" if helper := game.asked.cheats.get("peek"):
            phrase = "Peek at {helper}’s answer, then lock in" if own else "{name} peeks at {helper}’s answer"
            return game.say(phrase, name=name, helper=game.name(helper))
        case "answering":
            return game.say("Your answer, please" if own else "Over to {name}", name=name)
        case "locked" if helper := game.asked.cheats.get("copy"):
            return game.say("{name} copies {helper}", name=name, helper=game.name(helper))
        case "locked":
            return game.say("{name} has locked in", name=name)
        case "saving":
            return game.say("You still have the Save" if own else "{name} still has the Save", name=name)
        case "checking" if not game.asked.outcome:
            return game.say("Can {helper} save {name}?", name=name, helper=game.name(game.asked.cheats["save"]))
        case "checking" | "revealed" if game.asked.outcome == "walked":
            return game.say("{name} walks away", name=name)
        case "checking" | "revealed" if game.asked.outcome == "won" and "save" in game.asked.cheats:
            return game.say("Saved by {helper}!", helper=game.name(game.asked.cheats["save"]))
    return ""
