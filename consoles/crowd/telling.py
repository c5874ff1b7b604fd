"""Turns the controller's state into the messages that phones are sent."""

from msgspec import structs

from consoles.crowd.phone import Phone, frame
from showctl.protocol.crowd_wire import NO_ANSWER, RIGHT, Guest, Question, Response, Result, Scene, Seat, Standings


def clock_of(question: Question, now: float) -> dict[str, object] | None:
    if (clock := question.clock) is None:
        return None
    return {"seconds": clock.seconds, "left": round(clock.remaining(now), 2), "running": clock.since is not None}


def question_frame(question: Question, now: float, limit: int | None = None) -> bytes:
    """A closed question has a type of its own, since `question` says that one has opened."""
    is_open = question.state == "open"
    fields = structs.asdict(question) | {"clock": clock_of(question, now) if is_open else None}
    del fields["state"]
    kind = "closed" if not is_open else "question" if question.kind == "answer" else "wagering"
    return frame(kind, **fields, **({} if limit is None else {"limit": limit}))


def question_change(old: Question | None, new: Question | None, now: float) -> bytes:
    """What every phone is told of it. Wagers that open are left out, since each guest has their own limit."""
    frames = b""
    if old and old.state == "open" and (new is None or (new.id, new.kind) != (old.id, old.kind)):
        frames = question_frame(structs.replace(old, state="closed"), now)
    if new is None or opens_wagers(old, new):
        return frames
    if _as_told(old) != _as_told(new):
        return frames + question_frame(new, now)
    if old and new.state == "open" and old.clock != new.clock:
        return frame("clock", id=new.id, clock=clock_of(new, now))
    return b""


def opens_wagers(old: Question | None, new: Question | None) -> bool:
    return new is not None and (new.kind, new.state) == ("wager", "open") and _as_told(old) != _as_told(new)


def _as_told(question: Question | None) -> Question | None:
    """Without what has messages of its own: the clock and the reveal."""
    return question and structs.replace(question, clock=None, state="open" if question.state == "open" else "closed")


def scene_frame(scene: Scene) -> bytes:
    return frame("scene", **structs.asdict(scene) | {"question": scene.question and scene.question.id})


def response_fields(response: Response) -> dict[str, object]:
    given = {"text": response.text} if response.amount is None else {"amount": response.amount}
    return {"id": response.id, **given, "by": response.by}


def score_and_rank(guest: Guest, standings: Standings) -> tuple[int, int]:
    """Somebody who joined after the standings were made is not in them."""
    if guest.number < len(standings.scores):
        return standings.scores[guest.number], standings.ranks[guest.number]
    return guest.score, guest.rank


def standing_fields(guest: Guest, standings: Standings) -> dict[str, object]:
    (score, rank), team = score_and_rank(guest, standings), standings.teams.get(guest.team)
    return {
        "score": score,
        "rank": rank,
        "guests": max(standings.guests, rank),
        "team_score": team and team.score,
        "team_rank": team and team.rank,
        "teams": len(standings.teams),
    }


def result_fields(guest: Guest, result: Result) -> dict[str, object]:
    has_played = guest.number < len(result.verdicts)
    verdict = result.verdicts[guest.number] if has_played else NO_ANSWER
    return {
        "id": result.id,
        "right": None if verdict == NO_ANSWER else verdict == RIGHT,
        "points": result.points[guest.number] if has_played else 0,
        "response": result.response,
    }


def standing_frame(phone: Phone, standings: Standings) -> bytes:
    """The phone's result or standing, or nothing if it has been told the same.

    It is a `result` only if that has changed in what the public protocol promises.
    """
    assert phone.guest
    standing = standing_fields(phone.guest, standings)
    result = result_fields(phone.guest, standings.result) if standings.result else {}
    told, phone.told_standing = phone.told_standing, _summary(result, standing)
    if told is None or told == phone.told_standing:
        return b""
    if result and told[0] != phone.told_standing[0]:
        return frame("result", **result, **standing)
    return frame("standing", **standing)


def _summary(result: dict[str, object], standing: dict[str, object]) -> tuple[object, object]:
    own = (*result.values(), standing["score"], standing["rank"])
    return own, (standing["team_score"], standing["team_rank"])


def seat_frame(guest: Guest) -> bytes:
    seat = guest.seat or Seat()
    return frame("seat", link=seat.link, name=seat.name, holder=seat.holder)
