"""What the crew are told of a pair, and the choices that they are given."""

from msgspec import structs

from showctl.controller.standby.comparison import Comparison, rank
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import KEEP_GAME, TAKE_OVER
from showctl.engine.game import Game
from showctl.log.summary import time_of_day
from showctl.protocol.following import LogSummary
from showctl.protocol.status import Row, Section

NAMES = {False: "main laptop", True: "standby laptop"}
OUTPUTS_OFF = "This machine's outputs are off."


def describe(log: LogSummary) -> str:
    return f"{log.scores}, after “{log.step}” at {time_of_day(log.wall)}"


def why_not_take_over(comparison: Comparison) -> str:
    """Refuses only while the partner answers: a show must be able to go on without one that is gone."""
    theirs = comparison.theirs
    if theirs is None or not comparison.is_heard or not comparison.lacks_their_play:
        return ""
    if comparison.relation != "disagree":
        return f"The other laptop is further on ({describe(theirs.log)}). Try again once this one has copied it."
    if theirs.active or rank(theirs.log) > rank(comparison.mine):
        return (
            f"That would drop the other laptop's game ({describe(theirs.log)}). "
            "Choose a game on the console, or give 'keep-game this' or 'keep-game other'."
        )
    return ""


def standby_section(comparison: Comparison, game: Game, host: str, rejection: str, is_resuming: bool) -> Section:
    mine, theirs = comparison.mine, comparison.theirs
    row = Row(host, "good" if comparison.is_heard else "lost", f"This laptop has {describe(mine)}")
    if comparison.needs_choice:
        return Section("Standby", (row,))
    confirm = f"Go on from {describe(mine)}?"
    alarms = (rejection,) if rejection else ()
    if rejection:
        notice = "This standby is not following the show."
    elif theirs is None and is_resuming:
        return Section("Standby", (row,), notice=f"Asking the other laptop whether it has a newer game. {OUTPUTS_OFF}")
    elif theirs is None or not comparison.is_heard:
        notice = "The other laptop is silent. If it is not coming back, take over."
        if theirs:
            alarms = ("The other laptop has stopped answering.",)
        if theirs and comparison.lacks_their_play:
            confirm += f" That drops the other laptop's game: {describe(theirs.log)}."
        else:
            confirm += " Anything played on the other laptop since then will be missing."
    elif theirs.active:
        notice = "Standing by."
    elif comparison.lacks_their_play:
        notice = f"Copying the newer game: {describe(theirs.log)}."
    else:
        notice = f"Neither laptop is running the show. This one has the newest game: {describe(mine)}."
    action = TAKE_OVER.action(game, Button("Take Over", "Ctrl+Shift+T", primary=True, tone="danger"))
    action = structs.replace(action, confirm=confirm, disabled=why_not_take_over(comparison))
    return Section("Standby", (row,), (action,), f"{notice} {OUTPUTS_OFF}", alarms=alarms)


def choice_sections(comparison: Comparison, game: Game, is_on_air: bool) -> tuple[Section, Section]:
    """One for each game, the default first."""
    theirs = comparison.theirs
    assert theirs
    names = NAMES[comparison.is_standby], NAMES[theirs.is_standby]
    if theirs.is_standby == comparison.is_standby:
        names = "this laptop", "other laptop"
    games = [("this", names[0], comparison.mine, is_on_air), ("other", names[1], theirs.log, theirs.active)]
    games.sort(key=lambda each: rank(each[2]), reverse=True)
    sections: list[Section] = []
    for (word, name, log, on_air), (_, _, dropped, _) in zip(games, reversed(games), strict=True):
        is_default = not sections
        button = (
            Button("Keep these scores", words=(word,), primary=True)
            if is_default
            else Button("Use these instead", words=(word,), tone="danger")
        )
        cost = f"Go on from {describe(log)}? That drops the other game: {describe(dropped)}."
        stopped = "" if is_on_air or theirs.active else ": the show is stopped until then"
        alarm = (
            f"The two laptops have different games. The producer or scorekeeper must choose one{stopped}. "
            "The other is saved in a file, but the points that only it has will not count."
        )
        sections.append(
            Section(
                f"{name}, on air".capitalize() if on_air else name.capitalize(),
                actions=(structs.replace(KEEP_GAME.action(game, button), confirm=cost, token=comparison.laptop(word)),),
                notice=describe(log),
                alarms=(alarm,) if is_default else (),
                objections=(alarm,) if is_default else (),
            )
        )
    return sections[0], sections[1]
