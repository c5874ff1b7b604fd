"""The `[crowd]` table of a show file."""

from typing import Annotated

from msgspec import Meta, Struct

from showctl.content.shows.shapes import Keys
from showctl.content.wording import quoted
from showctl.engine.crowd.plan import MAX_GUESTS, MAX_TEAMS, CrowdPlan, Questions, Team, TeamScore
from showctl.engine.setup import MAX_PLAYER_NAME_CHARACTERS, ShowPlan
from showctl.errors import Unusable
from showctl.protocol.commands import name_key

Size = Annotated[int, Meta(ge=0, le=MAX_GUESTS)]


class TeamKeys(Struct, forbid_unknown_fields=True):
    name: str
    size: Size | None = None
    code: Annotated[str, Meta(max_length=20)] | int = ""


class CrowdKeys(Struct, forbid_unknown_fields=True):
    play: Questions = "every"
    seconds: Annotated[float, Meta(ge=0, le=600)] = 15
    teams: Annotated[list[str | TeamKeys], Meta(max_length=MAX_TEAMS)] = []
    team_size: Size = 0
    team_score: TeamScore = "average"
    speed_bonus: bool = False
    limit: Annotated[int, Meta(ge=1, le=MAX_GUESTS)] = 5000
    generated_names: bool = False


def read_crowd(keys: CrowdKeys) -> tuple[CrowdPlan, list[tuple[Keys, str]]]:
    """The plan, and each fault with its place."""
    teams: dict[str, Team] = {}
    faults: list[tuple[Keys, str]] = []
    for written in keys.teams:
        team = TeamKeys(written) if isinstance(written, str) else written
        name = " ".join(team.name.split())
        if not 1 <= len(name) <= MAX_PLAYER_NAME_CHARACTERS:
            message = f"The team's name {quoted(name)} must have 1 to {MAX_PLAYER_NAME_CHARACTERS} characters."
            faults.append((("crowd", "teams"), message))
        elif name_key(name) in teams:
            faults.append((("crowd", "teams"), f"Two teams are called {quoted(name)}. Give each a name of its own."))
        teams[name_key(name)] = Team(name, keys.team_size if team.size is None else team.size, str(team.code).strip())
    if keys.speed_bonus and not keys.seconds:
        faults.append((("crowd", "speed_bonus"), "A speed bonus needs a clock. Set `seconds` above 0."))
    plan = CrowdPlan(
        play=keys.play,
        seconds=keys.seconds,
        teams=tuple(teams.values()),
        team_score=keys.team_score,
        speed_bonus=keys.speed_bonus,
        limit=keys.limit,
        generated_names=keys.generated_names,
    )
    return plan, faults


def require_crowd(plan: ShowPlan) -> None:
    if plan.crowd is None:
        raise Unusable("This show has no crowd for simulated guests to join. Add a [crowd] table to its file.")
