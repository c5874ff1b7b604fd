"""How a show's crowd plays."""

from typing import Literal

from msgspec import Struct

from showctl.protocol.commands import name_key

MAX_GUESTS = 100_000
MAX_TEAMS = 500
MAX_GUEST_NAME_CHARACTERS = 24
MAX_ANSWER_CHARACTERS = 100
Questions = Literal["every", "marked", "final"]
TeamScore = Literal["average", "total", "best", "shared"]


class Team(Struct, frozen=True, omit_defaults=True):
    name: str
    size: int = 0
    """The most guests that it takes. With 0 there is no limit."""
    code: str = ""
    """What a guest must give to join it."""


class CrowdPlan(Struct, frozen=True, kw_only=True):
    play: Questions = "every"
    seconds: float = 15
    """With 0 there is no clock."""
    teams: tuple[Team, ...] = ()
    """A team's id is its position here, from 1."""
    team_score: TeamScore = "average"
    speed_bonus: bool = False
    limit: int = 5000
    generated_names: bool = False

    @property
    def shares_answers(self) -> bool:
        """Whether a team has one answer, which any of its guests can change."""
        return bool(self.teams) and self.team_score == "shared"

    def team_called(self, name: str) -> int:
        """Its id, or 0."""
        wanted = name_key(name)
        return next((number for number, team in enumerate(self.teams, 1) if name_key(team.name) == wanted), 0)
