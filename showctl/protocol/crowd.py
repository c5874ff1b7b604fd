"""What the consoles, displays and overlays are told of the crowd. It is the same for every role."""

from showctl.protocol.panels import Panel, Timer

PODIUM_SECONDS = {3: 0.4, 2: 1.5, 1: 3.0}
"""The ranks that have a step on the podium, each with when it rises on a display."""


class Leader(Panel, frozen=True):
    """A guest or a team on a leaderboard. Equal scores share a rank."""

    id: int
    name: str
    team: str
    score: int
    rank: int
    earlier_score: int
    earlier_rank: int
    """Before the latest question that counts."""


class Place(Panel, frozen=True):
    """One step of the podium."""

    rank: int
    names: tuple[str, ...]
    """Of the first few who share it."""
    count: int
    score: int


class Tally(Panel, frozen=True):
    text: str
    count: int
    right: bool


class CrowdResult(Panel, frozen=True):
    answered: int
    right: int
    tallies: tuple[Tally, ...]
    """One for each choice, or for each typed answer that the crew chose to show."""
    fastest: str
    """Who was right soonest. Empty if nobody was."""
    fastest_seconds: float
    against_contestant: str = ""
    """Such as `The room beat Ana`, where one contestant had the question."""


class CrowdQuestion(Panel, frozen=True):
    """The question on air, or the wagers before it."""

    id: int
    wagers: bool
    open: bool
    answered: int
    entrants: int
    """How many could answer: the guests, or the teams if each has one answer."""
    timer: Timer | None
    """The crowd's own clock, while it is open."""
    result: CrowdResult | None
    """Once the response is revealed, unless the question is void."""
    is_last: bool = False
    """It is the game's final question."""


class CrowdPanel(Panel, frozen=True, kw_only=True):
    joined: int
    teams_joined: int
    doors_open: bool
    questions_played: int
    question: CrowdQuestion | None
    guests: tuple[Leader, ...]
    """The best, best first. Empty where each team has one answer."""
    teams: tuple[Leader, ...]
    podium: tuple[Place, ...] = ()
    """The first three ranks of the teams, or else of the guests, among those who have scored. A tie may skip one."""
    is_full: bool = False
    code_in_corner: bool = False
    """Guests can join, and the crew have not hidden the code."""
    link: str = ""
    """The address to join by. Only a running show has one."""
    is_game: bool = False
    """The present game has no seated players, and the leaderboard is its score."""

    @property
    def contestants(self) -> tuple[Leader, ...]:
        """The leaderboard that decides such a game, and who goes through."""
        return self.teams or self.guests

    @property
    def answered(self) -> int:
        return self.question.answered if self.question else 0


class CrowdCounts(Panel, frozen=True):
    joined: int
    answered: int
    """The question on air."""
