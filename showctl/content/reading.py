from dataclasses import dataclass, field

from showctl.engine.setup import Problem, Question


@dataclass
class Sheet:
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
