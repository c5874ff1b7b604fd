"""Who pressed first. Only stamps count, never the order in which presses arrive."""

from collections.abc import Sequence

from msgspec import Struct

from showctl.engine.records import Pressed
from showctl.engine.show import Show
from showctl.protocol.views import Outcome

STRAGGLER_SECONDS = 2.0
"""A press this soon after the winner's is still part of that race."""
MIN_LATE_MS = 2
"""Less than this is within what a clock can be known to."""


class Press(Struct, frozen=True):
    """Presses that their hardware cannot order must have the same stamp."""

    player: int
    stamp: float
    """In show time."""
    source: str
    uncertainty_ms: float = 0
    late_ms: float = 0
    """How much later `stamp` is than the press was made, if its time had to be limited."""


def milliseconds(seconds: float) -> float:
    """To the microsecond, so that rounding cannot move a press across a limit."""
    return round(seconds * 1000, 3)


def rule_out(show: Show, press: Press) -> Pressed | None:
    """What came of a press, or None if it joins the open race."""
    buzzers, race = show.buzzers, show.race
    if buzzers is None or show.held:
        return _judged(show, press, "closed")
    before_opening = race.opened is None or milliseconds(press.stamp - race.opened) < 0
    if before_opening:
        reading = buzzers.state == "waiting" or race.opened is not None
        if not reading or race.waiting is None or press.stamp < race.waiting:
            return _judged(show, press, "closed")
    elif not show.armed and (race.first is None or press.stamp - race.first > STRAGGLER_SECONDS):
        return _judged(show, press, "closed")
    elif show.armed and show.timer and show.timer.remaining(press.stamp) == 0:
        # The timer waits for slow sources before it expires, but only for presses that were in time.
        return _judged(show, press, "closed")
    if press.player not in buzzers.eligible:
        return _judged(show, press, "closed" if buzzers.state == "closed" else "barred")
    if before_opening:
        lockout = buzzers.early_lockout_ms / 1000
        return _judged(show, press, "early", locked_until=press.stamp + lockout if lockout else None)
    if milliseconds(press.stamp - show.lockouts.get(press.player, press.stamp)) < 0:
        return _judged(show, press, "locked-out")
    if show.armed or race.first is None:
        return None
    margin = milliseconds(press.stamp - race.first)
    return _judged(show, press, "beaten" if margin > buzzers.tie_window_ms else "late", margin)


def closing_time(show: Show, presses: Sequence[Press], race_wait_seconds: float) -> float:
    """When no press that could still arrive would change the result."""
    assert show.buzzers
    stamps = [press.stamp for press in presses]
    return max(min(stamps) + show.buzzers.tie_window_ms / 1000 + race_wait_seconds, max(stamps))


def finish(show: Show, presses: Sequence[Press]) -> tuple[tuple[int, ...], list[Pressed]]:
    """Those who won or tied, in seat order, and what came of each press."""
    assert show.buzzers
    ordered = sorted(presses, key=lambda press: press.stamp)
    margins = [milliseconds(press.stamp - ordered[0].stamp) for press in ordered]
    window = show.buzzers.tie_window_ms
    leaders = {press.player for press, margin in zip(ordered, margins, strict=True) if margin <= window}
    lead: Outcome = "won" if len(leaders) == 1 else "tied"
    results, seen = [], set()
    for press, margin in zip(ordered, margins, strict=True):
        outcome = "closed" if press.player in seen else lead if margin <= window else "beaten"
        results.append(_judged(show, press, outcome, margin))
        seen.add(press.player)
    return tuple(sorted(leaders, key=show.game.seat)), results


def _judged(
    show: Show,
    press: Press,
    outcome: Outcome,
    margin_ms: float | None = None,
    locked_until: float | None = None,
) -> Pressed:
    race = show.race
    reaction = None if race.opened is None or outcome == "closed" else milliseconds(press.stamp - race.opened)
    return Pressed(
        press.player,
        press.stamp,
        press.source,
        press.uncertainty_ms,
        outcome,
        race.seq,
        margin_ms,
        reaction,
        locked_until,
        press.late_ms if press.late_ms >= MIN_LATE_MS else 0,
    )


def finish_text(name: str, press: Pressed, opened: float | None) -> str:
    """Such as `Ben first`, `Ana +12 ms` or `Cy 80 ms early`."""
    margin = press.margin_ms or 0
    if press.late_ms and press.outcome in ("won", "tied", "beaten", "late"):
        counted = {"won": "first", "tied": "tied"}.get(press.outcome, "beaten")
        return f"{name} {counted}; the press arrived {_duration(press.late_ms)} late"
    match press.outcome:
        case "won":
            return f"{name} first"
        case "tied":
            return f"{name} tied" + (f" (+{_duration(margin)})" if margin else "")
        case "beaten":
            return f"{name} +{_duration(margin)}"
        case "late":
            return f"{name} {'−' if margin < 0 else '+'}{_duration(abs(margin))}, arrived too late"
        case "closed":
            return f"{name} pressed while the buzzers were closed"
        case "early" if opened is not None:
            return f"{name} {_duration(abs(milliseconds(opened - press.stamp)))} early"
    return f"{name} {press.outcome.replace('-', ' ')}"


def margin_text(press: Pressed) -> str:
    return f"+{_duration(press.margin_ms or 0)}"


def _duration(span_ms: float) -> str:
    return f"{span_ms:.1f} ms" if span_ms < 10 and span_ms % 1 else f"{span_ms:,.0f} ms"
