"""What to say or do next."""

from showctl.formats import possessive
from showctl.formats.fifth_grader import cheats, questions, rulings, tallies, the_class, turns
from showctl.formats.fifth_grader.state import State


def crew_prompt(game: State) -> str:
    return _sentences(_correction(game), _crew_task(game))


def _sentences(*parts: str) -> str:
    """Joins those that are not empty. A caption has no full stop of its own."""
    *others, last = [part for part in parts if part] or [""]
    return " ".join([*(part if part.endswith((".", "!", "?")) else f"{part}." for part in others), last])


def _correction(game: State) -> str:
    if game.correction is None or game.over:
        return ""
    right = game.correction.right
    phrase = (
        "Correction: {name} got question {number} right" if right else "Correction: {name} got question {number} wrong"
    )
    return game.say(phrase, name=game.name(game.correction.person), number=game.correction.number)


def _crew_task(game: State) -> str:
    match game.phase:
        case "titles":
            the_class = f" Then the class: {game.names(game.classmates)}." if game.classmates else ""
            return f"Welcome everyone, and introduce {game.roll_call(game.competitors)}.{the_class}"
        case "over":
            against = tallies.class_result(game, game.turns)
            if game.winners:
                return _sentences(against, f"Congratulate {game.names(game.winners)}!")
            return _sentences(against or "Nobody wins", "Thank the players.")
        case "turn":
            kit = " with a Peek, a Copy and a Save" if game.cheats_left else ""
            lives = f" They have {tallies.lives(game, game.lives_left)} to spare." if game.lives_left else ""
            return f"Bring up {game.player_name}, starting below the ladder{kit}.{lives}"
        case "board" | "million":
            return _picking(game)
        case "writing":
            return _writing(game)
        case "answering":
            return _answering(game)
        case "locked" | "saving" | "checking":
            return _ruling(game)
        case "revealed":
            return _sentences("Give the correct answer.", _result(game), _class_point(game))
        case "safe":
            safe = game.money(game.options.safe_amount(game.turn.step))
            return f"Whatever happens now, {game.player_name} will leave with at least {safe}."
        case "payout":
            return _payout(game)
    opening = "Read out the standings."
    if game.left_during and not game.turn.ending:
        opening = f"{game.player_name} left the game. To go on with that turn, add {game.player_name} again."
    return opening + (f" Next: {game.name(game.next_player)}." if game.next_player else "")


def _picking(game: State) -> str:
    name, stake = game.player_name, game.money(game.options.amount(game.target_step))
    if turns.needs_classmate(game):
        return f"Ask {name} to choose a classmate."
    if game.turn.fun:
        return (
            f"Ask {name} to pick a question, for fun." if game.phase == "board" else "Read the last subject, for fun."
        )
    if game.phase == "board":
        return f"Ask {name} to pick a question for {stake}."
    warnings = [] if game.options.million_walk else ["Once it shows, they must answer."]
    warnings += [] if game.options.million_cheats else ["No cheat applies."]
    warnings += ["No life applies."] if game.turn.lives_lost < game.options.extra_lives else []
    choice = "" if questions.why_not_walk(game) else f", or walk with {game.money(game.pawn_amount)}"
    return " ".join([f"Read the subject. {name} can play for {stake}{choice}.", *warnings])


def _writing(game: State) -> str:
    wanted = game.asked.class_members or (game.helpers if game.cheats_left else ())
    writings = {helper: game.writing(game.asked.slot, helper) for helper in wanted}
    waiting = [helper for helper, writing in writings.items() if not (writing.text or writing.ink)]
    if not wanted:
        return f"Read the question, and give {game.player_name} time to think."
    if not waiting:
        return "Every helper’s answer is in. Call pens down."
    whom = game.roll_call(waiting)
    if game.classmates and whom != game.names(waiting):
        whom = f"{len(waiting)} classmates"
    return f"Read the question. Before pens down, wait for an answer from {whom}."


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


def _save_cannot_help(game: State) -> bool:
    return bool(game.helpers) and all(game.asked.verdicts.get(helper) is False for helper in game.helpers)


def _ruling(game: State) -> str:
    name, asked, waiting = game.player_name, game.asked, rulings.due(game)
    if game.phase == "saving":
        offer = f"Only {game.names(game.helpers)} can save them." if game.podium else "Do they want the Save?"
        offer += " If not, it costs a life." if game.lives_left and not game.podium else ""
        if _save_cannot_help(game):
            return f"{name} got it wrong. The Save cannot help, since that answer was ruled wrong too."
        return f"{name} got it wrong, but keep the correct answer back. {offer}"
    if the_class.is_face_down(game):
        return f"{_result(game)} Before the correct answer, see what the class wrote."
    if asked.outcome:
        whom = "the class" if len(waiting) > 2 else game.names(waiting)
        return f"{_result(game)} Before the correct answer, rule on {whom}."
    relied = cheats.relied_on(game)[0]
    if relied == game.turn.player:
        return f"{name} locked in. Right or wrong?"
    ask = "Right or wrong?" if relied in asked.shown else "Turn it over, then rule."
    how = "will be saved if {} answer is right" if "save" in asked.cheats else "will be right or wrong with {} answer"
    return f"{name} {how.format(possessive(game.name(relied)))}. {ask}"


def _class_point(game: State) -> str:
    if not game.asked.against_the_class:
        return ""
    own, theirs = game.turn.points
    point = "A point" if game.asked.class_point else "No point"
    return f"{point} for the class: {game.player_name} has {own}, and the class {theirs}."


def _payout(game: State) -> str:
    if game.may_play_on:
        return f"{_ending(game)} Invite them to play the rest for fun."
    count = f"{game.player_name} got {tallies.right_answers(game, [game.turn])}." if game.turn.fun else _ending(game)
    against = tallies.class_result(game, [game.turn])
    return _sentences(count, against and f"{against}.", "" if game.champion else "Thank them for playing.")


def _result(game: State) -> str:
    """Of the question that is showing."""
    name, asked = game.player_name, game.asked
    if asked.for_fun and game.turn.fun:
        return f"{name} {'got' if asked.outcome == 'won' else 'missed'} that one, for fun."
    if game.turn.ending:
        return _ending(game)
    if asked.cost_life:
        return f"{name} lost a life, and stays in with {game.lives_left or 'none'} left."
    how = "got the Save, and climbed" if "save" in asked.cheats else "climbed"
    return f"{name} {how} to {game.money(game.pawn_amount)}."


def _ending(game: State) -> str:
    name, payout = game.player_name, game.money(game.turn.payout)
    match game.turn.ending:
        case "million":
            return f"{name} won {payout}!"
        case "walked":
            return f"{name} walked away with {payout}."
    return f"{possessive(name)} turn is lost, and pays {payout if game.turn.payout else 'nothing'}."


def player_prompt(game: State, player: int | None) -> str:
    """What a player should do. For the audience it is a caption."""
    if not game.turns:
        return ""
    if (correction := _correction(game)) and player != game.turn.player:
        return correction
    return _sentences(correction, _player_task(game, player))


def _player_task(game: State, player: int | None) -> str:
    own, name = player == game.turn.player, game.player_name
    match game.phase:
        case "over" if game.winners:
            return tallies.class_result(game, game.turns)
        case "payout" if game.may_play_on:
            return game.say("Next: playing on for fun")
        case "payout" if not game.turn.fun:
            return tallies.class_result(game, [game.turn])
        case "checking" if game.asked.class_is_shown:
            return game.say("How did the class do?")
        case "checking" if game.asked.cost_life:
            return game.say("{name} lost a life", name=name)
        case "board" if turns.needs_classmate(game):
            return game.say("Choose a classmate" if own else "{name} chooses a classmate", name=name)
        case "board" if own and game.turn.fun:
            return game.say("Your pick, for fun")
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
        case "saving" if _save_cannot_help(game):
            return game.say("Wrong: {name}", name=name)
        case "saving":
            return game.say("You still have the Save" if own else "{name} still has the Save", name=name)
        case "checking" if not game.asked.outcome:
            return game.say("Can {helper} save {name}?", name=name, helper=game.name(game.asked.cheats["save"]))
        case "checking" | "revealed" if game.asked.outcome == "walked":
            return game.say("{name} walks away", name=name)
        case "checking" | "revealed" if game.asked.outcome == "won" and "save" in game.asked.cheats:
            return game.say("Saved by {helper}!", helper=game.name(game.asked.cheats["save"]))
    return ""
