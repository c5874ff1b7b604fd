"""The whole class's answers, and the point that they may earn against the player."""

from collections.abc import Iterator, Sequence

from showctl.formats import Argument, Button, Cue, Event, Events, Refusal, Viewer, command, possessive, written_answer
from showctl.formats.fifth_grader.state import Asked, State


def _turned_over(game: State) -> State:
    return game.with_asked(shown=game.asked.shown.union(game.asked.class_members))


class ClassShown(Event[State], frozen=True, tag="class-shown"):
    def apply(self, game: State) -> State:
        return _turned_over(game)

    def describe(self, game: State) -> str:
        return "Showed the class’s answers"


class ClassRuled(Event[State], frozen=True, tag="class-ruled"):
    """It fires no cue, since the room would take a run of `right` and `wrong` for the player's."""

    right: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()

    def apply(self, game: State) -> State:
        verdicts = dict.fromkeys(self.right, True) | dict.fromkeys(self.wrong, False)
        return _turned_over(game).with_asked(verdicts={**game.asked.verdicts, **verdicts})

    def describe(self, game: State) -> str:
        if len(members := self.right + self.wrong) == 1:
            return f"{game.names(members)} {'right' if self.right else 'wrong'}"
        return f"Class: {len(self.right)} right, {len(self.wrong)} wrong"


class ClassScored(Event[State], frozen=True, tag="class-scored"):
    point: bool

    def apply(self, game: State) -> State:
        return _turned_over(game).with_asked(class_point=self.point)

    def cues(self, game: State) -> Iterator[Cue]:
        if self.point:
            yield game.sting("class-point", value=game.turn.points[1])


EVENTS = (ClassShown, ClassRuled, ClassScored)


def earns_point(asked: Asked) -> bool:
    return asked.against_the_class and 2 * asked.right_in_class >= len(asked.class_members)


def unruled(game: State) -> list[int]:
    """Nobody until the player's question is settled, since a ruling on the class would give the answer away."""
    if game.phase != "checking" or not game.asked.against_the_class:
        return []
    return [each for each in game.asked.class_members if each not in game.asked.verdicts]


def is_face_down(game: State) -> bool:
    """Whether the class's answers are the next thing to show."""
    return bool(unruled(game)) and not game.asked.class_is_shown


class Members(Argument):
    """Any number of people, by name or seat. Its value is their ids."""

    absent = ()

    def read(self, game: State, words: Sequence[str]) -> tuple[int, ...]:
        return tuple(map(game.find, words))


def _mark_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    """None is primary, or a second press on the button that shows the answers would rule on them."""
    waiting = unruled(game)
    answers = [written_answer(game, game.asked.slot, each, viewer, shown=False) for each in waiting]
    likely = [answer.player for answer in answers if answer.looks_right]
    who = "All" if len(waiting) == len(game.asked.class_members) else "The rest"
    offers = [([], f"{who} wrong", "Shift+G"), (waiting, f"{who} right", "G")]
    if 0 < len(likely) < len(waiting):
        offers.append((likely, "As they look", "Ctrl+G"))
    for right, label, key in offers:
        yield Button(label, key, tuple(map(game.name, right)), inputs=())


@command(
    "mark-class",
    "Rules on all of the class who are waiting: those named are right, and the rest wrong",
    Members("NAME", optional=True, rest=True),
    why_not=lambda game: "" if unruled(game) else "No answer of the class is waiting for a ruling.",
    buttons=_mark_buttons,
)
def mark_class(game: State, right: tuple[int, ...]) -> Events:
    waiting = unruled(game)
    for named in right:
        if named not in waiting:
            raise Refusal(f"{possessive(game.name(named))} answer is not waiting for a ruling.")
    yield ClassRuled(
        tuple(each for each in waiting if each in right), tuple(each for each in waiting if each not in right)
    )
