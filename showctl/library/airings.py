"""When questions were aired, and the warnings that follow from that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache

from msgspec import Struct

from showctl.content.importers.question_file import read_sheet
from showctl.content.shows.template import sample_show
from showctl.content.wording import counted, quoted
from showctl.engine.setup import Question
from showctl.library.words import likeness


class Airing(Struct, frozen=True, array_like=True):
    """One time that a question was put to players."""

    likeness: str
    run: str
    """The id of the run, which a standby's log and any other copy share."""
    wall: float
    title: str
    outcome: str
    """Such as `1 right, 2 wrong`."""

    @property
    def day(self) -> str:
        day = datetime.fromtimestamp(self.wall)
        return f"{day.day} {day:%b %Y}"

    @property
    def text(self) -> str:
        return f"{self.day} in {self.title}: {self.outcome}"


class Aired:
    """Every airing that is known, by question."""

    def __init__(self, airings: Iterable[Airing] = ()) -> None:
        self._by_likeness: dict[str, list[Airing]] = defaultdict(list)
        # Of a run's several copies, the last that is given counts.
        once = {(airing.likeness, airing.run): airing for airing in airings}
        for airing in sorted(once.values(), key=lambda airing: -airing.wall):
            self._by_likeness[airing.likeness].append(airing)
        self._samples = _samples()

    def __contains__(self, key: object) -> bool:
        return key in self._by_likeness

    def of(self, question: Question) -> Sequence[Airing]:
        """Latest first, and one for each run."""
        return self._by_likeness.get(likeness(question), ())

    def is_sample(self, question: Question) -> bool:
        return likeness(question) in self._samples

    def mark(self, question: Question) -> str:
        return "Sample" if self.is_sample(question) else "Aired" if self.of(question) else ""

    def warning(self, question: Question) -> str:
        """Why the question may be known to the audience, if there is a reason."""
        sentences = ["Sample question."] if self.is_sample(question) else []
        if airings := self.of(question):
            times = f"{len(airings)} times, last on " if len(airings) > 1 else ""
            sentences.append(f"Aired {times}{airings[0].text}.")
        return " ".join(sentences)

    def summary(self, questions: Sequence[Question], unfinished_run: str = "") -> Iterator[str]:
        """At most two warnings for a whole game: its sample questions, and its repeats of other runs."""
        if samples := sum(map(self.is_sample, questions)):
            verb = "is a sample" if samples == 1 else "are samples"
            yield f"{samples:,} of the {counted(len(questions), 'question')} {verb}, which others may have seen."
        others = (
            (question, [each for each in self.of(question) if each.run != unfinished_run]) for question in questions
        )
        if repeats := [(airings[0], question) for question, airings in others if airings]:
            last, question = max(repeats, key=lambda repeat: repeat[0].wall)
            which = (
                "1 question has aired before:"
                if len(repeats) == 1
                else f"{len(repeats):,} questions have aired before, such as"
            )
            yield f"{which} {quoted(question.clue)}, on {last.day} in {last.title}."


@cache
def _samples() -> frozenset[str]:
    sheets = sample_show("any").parent.parent.glob("*/*.csv")
    return frozenset(likeness(question) for sheet in sheets for question in read_sheet(sheet).questions)
