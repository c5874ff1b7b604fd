"""Right and wrong, and all that follows from them: tokens, the pawn, the Save, lives and losing."""

from collections.abc import Iterator
from functools import partial

from showctl.formats import Button, Cue, Event, Events, Person, Refusal, Verdict, Viewer, command, possessive
from showctl.formats.fifth_grader import the_class
from showctl.formats.fifth_grader.cheats import face_down
from showctl.formats.fifth_grader.questions import AnswerShown
from showctl.formats.fifth_grader.state import AWAITING_RULINGS, Cheat, State, during


class Ruled(Event[State], frozen=True, tag="ruled"):
    players: tuple[int, ...]
    """After a Copy, the player and then the helper."""
    right: bool

    def apply(self, game: State) -> State:
        game = game.with_asked(verdicts={**game.asked.verdicts, **dict.fromkeys(self.players, self.right)})
        return game.but(responding=None) if game.responding in self.players else game

    def describe(self, game: State) -> str:
        return f"{game.names(self.players)} {'right' if self.right else 'wrong'}"

    def cues(self, game: State) -> Iterator[Cue]:
        stake = game.asked.prize if game.control in self.players else None
        yield game.sting("right" if self.right else "wrong", self.players[0], stake)


class TokenEarned(Event[State], frozen=True, tag="token-earned"):
    cheat: Cheat
    helper: int
    amount: int

    def apply(self, game: State) -> State:
        return game.paid_on_question(self.helper, self.amount).with_asked(rewarded=(*game.asked.rewarded, self.cheat))


class PawnClimbed(Event[State], frozen=True, tag="pawn-climbed"):
    step: int
    gain: int
    top: bool = False

    def apply(self, game: State) -> State:
        game = game.paid_on_question(game.turn.player, self.gain).with_asked(outcome="won").but(phase="checking")
        game = game.with_turn(step=self.step)
        return game.with_turn(ending="million", payout=game.asked.stake) if self.top else game


class SaveOffered(Event[State], frozen=True, tag="save-offered"):
    def apply(self, game: State) -> State:
        return game.but(phase="saving")


class TurnLost(Event[State], frozen=True, tag="turn-lost"):
    payout: int
    loss: int

    def apply(self, game: State) -> State:
        game = game.paid_on_question(game.turn.player, -self.loss).with_asked(outcome="lost").but(phase="checking")
        return game.with_turn(ending="lost", payout=self.payout)

    def describe(self, game: State) -> str:
        return f"{game.player_name} did without the Save"


class LifeLost(Event[State], frozen=True, tag="life-lost"):
    def apply(self, game: State) -> State:
        return game.with_asked(outcome="lost", cost_life=True).but(phase="checking")

    def describe(self, game: State) -> str:
        return f"{game.player_name} kept the Save, and lost a life"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("life", game.control, game.lives_left)


class SettledForFun(Event[State], frozen=True, tag="settled-for-fun"):
    right: bool

    def apply(self, game: State) -> State:
        game = game.with_asked(outcome="won" if self.right else "lost").but(phase="checking")
        return game if game.turn.free else game.with_turn(fun="done")

    def describe(self, game: State) -> str:
        return f"{game.player_name} did without the Save"


class CorrectAnswerShown(Event[State], frozen=True, tag="correct-answer-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="revealed")


EVENTS = (Ruled, TokenEarned, PawnClimbed, SaveOffered, TurnLost, LifeLost, SettledForFun, CorrectAnswerShown)


def due(game: State) -> list[int]:
    """Whose rulings are wanted, the most pressing first. A copied helper shares the player's."""
    if game.phase not in AWAITING_RULINGS:
        return []
    cheats, player = game.asked.cheats, game.responding
    wanted = (player, cheats.get("save"), cheats.get("peek"), *the_class.unruled(game))
    settled = {None, cheats.get("copy"), *game.asked.verdicts}
    return [each for each in dict.fromkeys(wanted) if each is not None and each not in settled]


def why_not_rule(game: State) -> str:
    too_soon = during(
        *AWAITING_RULINGS, otherwise="There is nothing to rule on until the player has locked in or walked."
    )
    return too_soon(game) or ("" if due(game) else "No ruling is due. The Save comes next.")


def _ruling_buttons(right: bool, game: State, viewer: Viewer) -> Iterator[Button]:
    verb: Verdict = "right" if right else "wrong"
    key = "Y" if right else "N"
    for place, player in enumerate(due(game)):
        name = game.name(player)
        if player == game.responding:
            yield Button(verb.title(), key, tone=verb)
        elif place == 0 and (player in game.asked.cheats.values() or game.asked.class_is_shown):
            yield Button(f"{name} {verb}", key, (name,), tone=verb, player=player)
        else:
            label = verb.title() if player in game.asked.class_members else f"{name} {verb}"
            yield Button(label, f"Shift+{key}", (name,), group="player", tone=verb, player=player)


@command(
    "right",
    "Rules the player's answer right, or a helper's",
    Person(optional=True),
    why_not=why_not_rule,
    buttons=partial(_ruling_buttons, True),
)
def right(game: State, player: int | None) -> Events:
    return _rule(game, player, right=True)


@command(
    "wrong", "Rules it wrong", Person(optional=True), why_not=why_not_rule, buttons=partial(_ruling_buttons, False)
)
def wrong(game: State, player: int | None) -> Events:
    return _rule(game, player, right=False)


def _rule(game: State, named: int | None, right: bool) -> Events:
    player, copied = _whose(game, named), game.asked.cheats.get("copy")
    if player not in (game.turn.player, *game.asked.cheats.values()):
        yield the_class.ClassRuled(right=(player,)) if right else the_class.ClassRuled(wrong=(player,))
        return
    players = (player, copied) if copied and player == game.responding else (player,)
    yield Ruled(players, right)
    yield from (AnswerShown(each) for each in face_down(game) if each in players and each != game.turn.player)


def _whose(game: State, player: int | None) -> int:
    waiting = due(game)
    if player is None:
        if game.responding is None and len(waiting) > 1:
            each = "both" if len(waiting) == 2 else "all"
            raise Refusal(f"{game.names(waiting)} are {each} waiting. Say whose answer, as in: right HELPER")
        return waiting[0]
    if game.responding and player == game.asked.cheats.get("copy"):
        return game.responding
    if player in game.asked.verdicts:
        raise Refusal(f"{possessive(game.name(player))} answer has been ruled on. Undo to change that.")
    if player not in waiting:
        raise Refusal(f"{possessive(game.name(player))} answer is not in play.")
    return player


def why_not_decline(game: State) -> str:
    if reason := during("saving", otherwise="There is no Save to decline now.")(game):
        return reason
    return "With classmates, the Save cannot be declined." if game.classmates and game.helpers else ""


def _decline_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    if game.lives_left:
        yield Button("Use a life", "P")
    elif viewer.crew or game.turn.fun:
        yield Button("Do without the Save", "P")
    else:
        confirm = f"End your turn with {game.money(_lost(game).payout)}?"
        yield Button("Do without the Save", "P", tone="danger", confirm=confirm)


@command(
    "pass",
    "Does without the Save, and loses a life or the turn",
    why_not=why_not_decline,
    buttons=_decline_buttons,
    players=lambda game: game.contestants,
)
def decline_save(game: State) -> Events:
    yield _missed(game)


def _missed(game: State) -> Event[State]:
    if game.asked.for_fun:
        return SettledForFun(right=False)
    return LifeLost() if game.lives_left else _lost(game)


def _lost(game: State) -> TurnLost:
    payout = game.options.safe_amount(game.turn.step)
    return TurnLost(payout, game.pawn_amount - payout)


def follow(game: State) -> Events:
    if game.phase not in AWAITING_RULINGS:
        return
    asked = game.asked
    token = 0 if asked.for_fun else game.options.token
    for cheat, helper in asked.cheats.items():
        if token and asked.verdicts.get(helper) and cheat not in asked.rewarded and helper in game.scores:
            yield TokenEarned(cheat, helper, token)
    if not asked.outcome:
        yield from _outcome(game)
    elif not due(game):
        if asked.against_the_class:
            yield the_class.ClassScored(the_class.earns_point(asked))
        yield CorrectAnswerShown()


def _outcome(game: State) -> Events:
    asked, step = game.asked, game.target_step
    right = asked.verdicts.get(asked.cheats.get("save", game.turn.player))
    if right and asked.for_fun:
        yield SettledForFun(right=True)
    elif right:
        yield PawnClimbed(step, asked.stake - game.pawn_amount, top=step == len(game.options.ladder))
    elif right is not None and game.phase != "saving":
        yield SaveOffered() if "save" in game.cheats_left else _missed(game)
