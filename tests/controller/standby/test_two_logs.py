"""A pair whose logs differ: one catches up by itself, or a person chooses."""

import psutil
import pytest

from showctl.client import Refusal
from showctl.client.keys import private_path
from showctl.log.reader import LogReader
from tests.controller.standby.test_standby import TELEVISION, in_step, rows
from tests.marks import needs_linux
from tests.support import eventually

pytestmark = needs_linux("a limit on another process's file sizes")


@pytest.fixture
def pair(live):
    primary = live(**TELEVISION)
    standby = live(settings={"primary_port": primary.port})
    in_step(primary)
    return primary, standby


def give(show, *lines):
    """With a client of its own, since one that stays follows the show to the other controller."""
    with show.client() as crew:
        for line in lines:
            crew.send(line)


def score(show):
    return LogReader(show.log).show().game.scores[1]


def choices(crew):
    """The games on offer, each as its notice and its button."""
    offered = [(each.notice, action) for each in crew.sections.values() for action in each.actions]
    return [(notice, action) for notice, action in offered if action.words[0] == "keep-game"]


def set_aside_scores(show):
    return [LogReader(aside).show().game.scores[1] for aside in show.folder.glob("show-*.showlog")]


def lose_points_to_a_full_disk(primary):
    psutil.Process(primary.process.pid).rlimit(psutil.RLIMIT_FSIZE, (1, -1))
    assert not primary.producer.send("adjust Ana 1000").durable
    in_step(primary)
    primary.kill()
    assert score(primary) == 0


def test_a_primary_that_comes_back_behind_its_standby_catches_up_before_it_goes_on_air(pair):
    primary, standby = pair
    lose_points_to_a_full_disk(primary)
    primary.start(restarted=True)
    eventually(lambda: primary.producer.view.actions and primary.state().scores["Ana"] == 1000)
    in_step(primary)
    assert rows(primary) == rows(standby) and not set_aside_scores(standby)


def test_a_primary_that_went_on_alone_and_played_nothing_catches_up_when_the_standby_is_back(pair):
    primary, standby = pair
    lose_points_to_a_full_disk(primary)
    standby.kill()
    assert primary.start().producer.send("fire start").durable
    standby.start(primary_port=primary.port)
    eventually(lambda: primary.producer.view.actions and primary.state().scores["Ana"] == 1000)
    in_step(primary)
    assert rows(primary) == rows(standby) and not set_aside_scores(standby)


@pytest.mark.parametrize("chosen", ["default", "other"])
def test_a_primary_that_played_on_behind_does_not_wipe_the_standby_and_a_person_chooses(pair, chosen):
    primary, standby = pair
    psutil.Process(primary.process.pid).rlimit(psutil.RLIMIT_FSIZE, (1, -1))
    primary.play("; ".join(["adjust Ana 100"] * 10))
    in_step(primary)
    primary.kill()
    standby.kill()
    primary.start().play("adjust Ana 7")
    standby.start(primary_port=primary.port)
    crew = primary.listen()
    (longer, default), (shorter, other) = eventually(lambda: choices(crew))
    assert "Ana $1,000" in longer and "Ana $7" in shorter and score(standby) == 1000
    assert default.primary and not other.primary and other.tone == "danger"
    assert "drops the other game: Ana $1,000" in other.confirm
    with pytest.raises(Refusal, match=r"would drop.*Ana \$7"):
        give(standby, "take-over")
    # As a button of the standby's would read here, where `this` and `other` have changed places.
    assert "Choose again" in crew.link.submit(default.words, other.token).result().refusal

    choice = default if chosen == "default" else other
    assert not crew.link.submit(choice.words, choice.token).result().refusal
    kept, dropped, loser = (1000, 7, primary) if chosen == "default" else (7, 1000, standby)
    eventually(lambda: set_aside_scores(loser) == [dropped] and crew.link.live and crew.link.view.actions)
    eventually(lambda: crew.link.submit(["fire", "start"]).result().confirmed)
    assert rows(primary) == rows(standby) and score(primary) == kept and not choices(crew)


def test_after_a_takeover_and_a_restart_of_both_either_laptop_offers_the_newer_game(pair):
    primary, standby = pair
    primary.kill()
    give(standby, "take-over", "adjust Ana 500")
    standby.kill()
    standby.start(primary_port=primary.port)
    crew = primary.start().listen()
    eventually(lambda: any("newest game: Ana $500" in section.notice for section in crew.sections.values()))
    give(primary, "take-over")
    in_step(primary)
    assert score(primary) == 500 and rows(primary) == rows(standby) and not set_aside_scores(standby)


def test_take_over_on_the_stale_laptop_is_refused_and_the_later_game_is_the_default(pair):
    primary, standby = pair
    standby.kill()
    primary.play("; ".join(["adjust Ana 1"] * 9)).kill()
    give(standby.start(primary_port=primary.port), "take-over", "adjust Ana 500")
    standby.kill()
    standby.start(primary_port=primary.port)
    crew = primary.start().listen()
    (newer, default), (stale, _) = eventually(lambda: choices(crew))
    assert "Ana $500" in newer and "Ana $9" in stale and default.words == ("keep-game", "other")
    with pytest.raises(Refusal, match=r"would drop.*Ana \$500"):
        give(primary, "take-over")
    give(primary, "keep-game other")
    eventually(lambda: set_aside_scores(primary) == [9])
    in_step(standby)
    assert rows(primary) == rows(standby) and score(primary) == 500
    with pytest.raises(Refusal, match="nothing to choose"):
        give(standby, "keep-game other")


def test_a_replaced_primary_stays_off_air_though_its_standing_was_never_saved(pair):
    primary, standby = pair
    standing = private_path(f"standing-{primary.port}.json")
    before = eventually(lambda: standing.exists() and standing.read_bytes())
    give(standby, "take-over")
    in_step(standby)
    primary.kill()
    standby.kill()
    standing.write_bytes(before)
    with pytest.raises(Refusal, match="not the one"):
        give(primary.start(restarted=True), "next")


def test_a_takeover_ends_the_alarms_of_standing_by_and_keeps_those_of_the_log(pair):
    primary, standby = pair
    give(standby, "take-over")
    in_step(standby)
    standby.kill()
    crew = primary.listen()
    primary.log.unlink()
    eventually(lambda: all(words in str(crew.alarms) for words in ("now stands by", "was deleted")))
    give(primary, "take-over")
    eventually(lambda: "This laptop has taken over" in str(crew.alarms))
    assert "was deleted" in str(crew.alarms) and "stands by" not in str(crew.alarms)
