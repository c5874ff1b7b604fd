"""When a question opens and closes to the crowd, and which of them count."""

from collections.abc import Iterator

from showctl.engine.crowd import events
from showctl.engine.crowd.events import CrowdEvent
from showctl.engine.crowd.seating import seats_held
from showctl.engine.crowd.state import Asked, Crowd
from showctl.engine.format import CrowdOffer
from showctl.engine.game import Game
from showctl.engine.registry import find_format
from showctl.engine.show import Show
from showctl.protocol.panels import Timer


def offer_on_air(show: Show) -> CrowdOffer | None:
    play = show.real_play
    return None if play.game.over else play.rules.crowd_offer(play.game)


def asked_on_air(show: Show) -> Asked | None:
    """The question or wager that is on air, if it has ever been open to the crowd."""
    return asked_for(show, offer_on_air(show))


def asked_for(show: Show, offer: CrowdOffer | None) -> Asked | None:
    """As `asked_on_air`, for a caller that has the offer on air."""
    if (crowd := show.evening.crowd) is None or offer is None:
        return None
    play = show.real_play
    wanted = (play.number, offer.state == "wagers", offer.slot)
    alike = (each for each in reversed(crowd.asked) if (each.opened.game, each.is_wager, each.opened.slot) == wanted)
    found = next((each for each in alike if each.is_wager or _is_in(play.game, each)), None)
    return found or (None if offer.state == "wagers" else _asked_elsewhere(show, crowd, offer))


def _asked_elsewhere(show: Show, crowd: Crowd, offer: CrowdOffer) -> Asked | None:
    """After an undo, a reload can move a question that the crowd has had to another slot."""
    game = show.real_play.game
    key = game.question(offer.slot).key
    earlier = (each for each in crowd.asked if each.opened.game == show.real_play.number and not each.is_wager)
    same = (each for each in earlier if each.question.key == key)
    return next((each for each in same if each.opened.slot not in game.questions or not _is_in(game, each)), None)


def is_invited(crowd: Crowd, game: Game, offer: CrowdOffer) -> bool:
    """Whether the question is the crowd's without `ask-room`."""
    chosen = {"every": True, "marked": game.question(offer.slot).crowd, "final": offer.final}
    return game.by_crowd or (offer.invited and chosen[crowd.plan.play])


def was_left_out(show: Show, offer: CrowdOffer) -> bool:
    """Whether the stage has responded to this question without the crowd, even if that is now undone."""
    assert show.evening.crowd
    return _left_out(show, offer) in show.evening.crowd.left_out


def _left_out(show: Show, offer: CrowdOffer) -> events.LeftOut:
    return events.LeftOut(show.real_play.number, show.real_play.game.question(offer.slot).key)


def changes(show: Show, before_step: Show | None) -> Iterator[CrowdEvent]:
    """What follows for the crowd from the show's state. A question that has closed never opens again.

    `before_step` is the earlier state, if a step led to this one.
    """
    crowd, offer, play = show.evening.crowd, offer_on_air(show), show.real_play
    asked = asked_for(show, offer)
    assert crowd
    invited = offer is not None and is_invited(crowd, play.game, offer)
    wanted = offer and offer.state in ("wagers", "open") and (invited or offer.slot in play.game.asked_room)
    if crowd.open and not (wanted and asked is crowd.open):
        yield events.Closed(crowd.open.id)
    if offer is None:
        return
    question = play.game.question(offer.slot)
    if wanted and asked is None:
        had_wagers = any(each.is_wager and each.opened.game == play.number for each in crowd.asked)
        yield events.Opened(
            play.number,
            offer.slot,
            question,
            "wager" if offer.state == "wagers" else "wagered-answer" if offer.final and had_wagers else "answer",
            offer.value,
            timed=bool(crowd.plan.seconds) and not offer.own_clock,
            on_request=not invited,
            on_stage=tuple(seat.guest for seat in seats_held(show)),
        )
    elif asked is None and offer.state in ("closed", "revealed"):
        # A Daily Double is closed before its wager too, and may still be asked after it.
        earlier = offer_on_air(before_step) if before_step else None
        has_closed = earlier is not None and (earlier.slot, earlier.state) == (offer.slot, "open")
        if (has_closed or offer.state == "revealed") and not was_left_out(show, offer):
            yield _left_out(show, offer)
    elif asked and not asked.is_wager and asked.question != question:
        # Only a show with a crowd needs the library of string distances.
        from showctl.engine.crowd.marking import marked_again

        yield events.MarkedAgain(asked.id, question, marked_again(asked.question, question, asked.answers))


def question_title(asked: Asked) -> str:
    """How the crew's lists name a question, without its words."""
    category, value = asked.question.category, asked.opened.value
    worth = "Final" if asked.opened.kind == "wagered-answer" else f"{value:,}"
    return f"{category} · {worth}" if category else worth


def crowd_timer(crowd: Crowd | None) -> Timer | None:
    """The clock that will close the open question."""
    if crowd is None or (asked := crowd.open) is None or not asked.opened.timed:
        return None
    seconds, clock = crowd.plan.seconds, asked.countdown
    left = max(0.0, seconds - clock.seconds)
    return Timer(f"crowd {asked.id}", "", seconds, left, clock.at if clock.running else None)


def counted(show: Show) -> list[Asked]:
    """The questions that score: revealed, and neither undone, swapped out nor void. Wagers are not among them."""
    return counted_for(show, offer_on_air(show))


def counted_for(show: Show, offer: CrowdOffer | None) -> list[Asked]:
    """As `counted`, for a caller that has the offer on air."""
    crowd, play = show.evening.crowd, show.real_play
    assert crowd
    games = (*play.finished, play.game)
    left_out = [set(find_format(plan.format).voided(game)) for plan, game in zip(show.plan.games, games, strict=False)]
    if offer and offer.state != "revealed":
        left_out[-1].add(offer.slot)

    def counts(asked: Asked) -> bool:
        opened = asked.opened
        if asked.is_wager or opened.game > len(games) or opened.slot in left_out[opened.game - 1]:
            return False
        game = games[opened.game - 1]
        still_asked = not opened.on_request or opened.slot in game.asked_room
        return opened.slot in game.played and still_asked and _is_in(game, asked)

    return list(filter(counts, crowd.asked))


def _is_in(game: Game, asked: Asked) -> bool:
    question = game.question(asked.opened.slot)
    return question is asked.question or question.key == asked.question.key
