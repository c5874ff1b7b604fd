"""One question, from its pick until the player locks in or walks."""

from collections.abc import Iterator

from showctl.formats import (
    MOST_TEXT,
    Argument,
    Button,
    Cue,
    Event,
    Events,
    Input,
    Pens,
    Refusal,
    Text,
    Transcribed,
    Viewer,
    command,
    possessive,
    whole_number,
)
from showctl.formats.fifth_grader.state import DECKS, MILLION, OPEN_QUESTION, PICKING, Asked, Space, State, during
from showctl.formats.fifth_grader.turns import PayoutShown, needs_classmate


class QuestionPicked(Event[State], frozen=True, tag="question-picked"):
    space: Space
    stake: int
    for_fun: bool = False
    class_members: tuple[int, ...] = ()

    def apply(self, game: State) -> State:
        asked = Asked(self.space, self.stake, for_fun=self.for_fun, class_members=self.class_members)
        game = game.with_turn(asked=(*game.turn.asked, asked))
        return game.but(phase="writing", played=game.played | {self.space.slot}, correction=None)

    def describe(self, game: State) -> str:
        return f"Picked {game.space_title(self.space)}"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("million" if self.space.deck == MILLION else "question", game.control, game.asked.prize)


class WritingEnded(Event[State], frozen=True, tag="writing-ended"):
    def apply(self, game: State) -> State:
        return game.but(phase="answering")

    def describe(self, game: State) -> str:
        return "Pens down"


class LockedIn(Event[State], frozen=True, tag="locked-in"):
    def apply(self, game: State) -> State:
        return game.with_asked(locked=True).but(phase="locked", responding=game.control)

    def describe(self, game: State) -> str:
        copied = game.asked.cheats.get("copy")
        return f"{game.player_name} " + (f"copied {game.name(copied)}" if copied else "locked in")

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("locked", game.control, game.asked.prize)


class AnswerShown(Event[State], frozen=True, tag="answer-shown"):
    aside = True
    player: int

    def apply(self, game: State) -> State:
        return game.with_asked(shown=game.asked.shown | {self.player})

    def describe(self, game: State) -> str:
        return f"Showed {possessive(game.name(self.player))} answer"


class Walked(Event[State], frozen=True, tag="walked"):
    payout: int

    def apply(self, game: State) -> State:
        if game.phase == "answering":
            game = game.with_asked(outcome="walked").but(phase="checking")
        return game.with_turn(ending="walked", payout=self.payout, left="walked", left_after=len(game.turn.asked))

    def describe(self, game: State) -> str:
        return f"{game.player_name} walked with {game.money(self.payout)}"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("walk", game.control, self.payout)


EVENTS = (QuestionPicked, WritingEnded, LockedIn, AnswerShown, Walked)


def why_not_pick(game: State) -> str:
    if needs_classmate(game):
        return f"Call a classmate to the podium first: {', '.join(map(game.name, game.bench))}."
    return during(*PICKING, otherwise="A question can be picked only while the board is up.")(game)


def _pick_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    if game.phase == "million":
        prize = "fun" if game.turn.fun else game.money(game.options.ladder[-1])
        yield Button(f"Play for {prize}", "C", (MILLION,), primary=True)
    else:
        yield Button("Pick a question", "C", inputs=(Input("cell", "Grade and space"),), primary=True)


@command(
    "pick",
    "Shows a question of grade 1 to 5, or `million`",
    Argument("GRADE"),
    Argument("SPACE", optional=True),
    why_not=why_not_pick,
    buttons=_pick_buttons,
    players=lambda game: game.contestants,
)
def pick(game: State, grade: str, number: str) -> Events:
    deck = grade.strip().casefold()
    if deck not in DECKS:
        raise Refusal(f"There is no grade '{grade}'. Pick 1 to 5, or million.")
    if deck == MILLION and not game.at_the_million:
        raise Refusal("The million is open only once every space is marked.")
    free = [space for space in game.turn.free if space.deck == deck]
    if number:
        wanted = whole_number(number, "The space", 1, 1 if deck == MILLION else game.options.spaces_per_grade)
        free = [space for space in free if space.number == wanted]
    if not free:
        raise Refusal(f"{'That' if number else 'Every'} space of grade {deck} is marked.")
    yield QuestionPicked(free[0], game.options.amount(game.target_step), bool(game.turn.fun), game.class_members)


def pens(game: State) -> Pens | None:
    """Who may write. It outlasts the rulings, so that an answer can be withheld for as long as it is on air."""
    if game.phase not in (*OPEN_QUESTION, "revealed"):
        return None
    asked, everyone = game.asked, tuple(player.id for player in game.players)
    seen = tuple(each for each in everyone if each in asked.shown or each == asked.cheats.get("peek"))
    return Pens(asked.slot, everyone, game.phase == "writing", everyone if game.phase == "revealed" else seen)


def why_not_answer(game: State) -> str:
    if game.phase == "writing":
        return "They are still writing. 'next' ends writing time."
    if game.phase in OPEN_QUESTION and game.asked.locked:
        return f"{game.player_name} has locked in."
    return during("answering", otherwise="No question is waiting for an answer.")(game)


def _answer_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    written = game.writing(game.asked.slot, game.turn.player).text
    label = f"{possessive(game.player_name)} answer" if viewer.crew else "Your answer"
    text = Input("text", label, high=MOST_TEXT, optional=True, value=written)
    if viewer.crew:
        yield Button("Lock in", "L", inputs=(), primary=True)
        yield Button("Type and lock in", "Shift+L", inputs=(text,))
    else:
        yield Button("Lock in", inputs=(text,), primary=True)


@command(
    "answer",
    "Locks in the player's answer, which is spoken if there is no text",
    Text("TEXT", optional=True),
    why_not=why_not_answer,
    buttons=_answer_buttons,
    players=lambda game: game.contestants,
)
def answer(game: State, text: str) -> Events:
    """Locks in. A spoken answer need not be what the player wrote, so that stays secret."""
    yield LockedIn()
    slot, player = game.asked.slot, game.turn.player
    if text:
        yield Transcribed(slot, player, text)
    if text and not game.writing(slot, player).withheld:
        yield AnswerShown(player)


def why_not_walk(game: State) -> str:
    any_time = game.options.walk_away == "any-time"
    if game.phase == "writing":
        return "Nobody may walk during writing time."
    if game.turns and game.turn.fun and not game.over:
        return "The winnings are settled, so there is nothing to walk away with. 'end-turn' stops playing for fun."
    if game.between_questions_of_a_turn:
        return "" if any_time else "A player may walk only in place of an answer, with every cheat spent."
    if game.phase != "answering":
        return "The game is over." if game.over else "A player may walk only before locking in, during their turn."
    if game.at_the_million and not game.options.million_walk:
        return f"{game.player_name} has seen the last question, and must answer it."
    if game.cheats_left and not any_time:
        return f"Every cheat must be spent first. Left: {', '.join(map(str.title, game.cheats_left))}."
    return ""


def _walk_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    amount = game.money(game.pawn_amount)
    confirm = (
        f"End {possessive(game.player_name)} turn and pay {amount}?"
        if viewer.crew
        else f"End your turn and keep {amount}?"
    )
    yield Button(f"Walk with {amount}", "W", tone="danger", confirm=confirm)


@command(
    "walk",
    "Ends the turn with the money won so far",
    why_not=why_not_walk,
    buttons=_walk_buttons,
    players=lambda game: game.contestants,
)
def walk(game: State) -> Events:
    yield Walked(game.pawn_amount)
    if game.phase != "answering":
        yield PayoutShown()
