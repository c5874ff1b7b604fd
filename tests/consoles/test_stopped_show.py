"""What consoles and displays show while nothing is known to be running the game."""

import psutil
import pytest

from consoles.shell.cover import PrivacyCover
from graphics.canvas import Canvas
from graphics.follower import Follower
from graphics.preview import FIRST_SIZE
from graphics.source import LiveShowSource
from showctl.controller.live_show import FROZEN_SECONDS
from showctl.protocol.base import STANDBY_PORT_OFFSET
from showctl.protocol.messages import Heartbeat
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.parts import PartAlive, PartName
from tests.controller.standby.test_standby import in_step
from tests.controller.test_thawing import rules
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("deft")
ARMED = "until pick; pick A1; arm"


def can_buzz(seat):
    return seat.tile("Ana").summary.status.words == "Can buzz"


def is_running(view):
    return view.armed or view.timer.since is not None or "open" in view.stage.prompt


def test_nothing_shows_open_buzzers_or_a_running_clock_from_a_freeze_until_they_are_armed_again(live, seat, request):
    show = live(**rules(600)).play(ARMED)
    host, source = seat("host", show), LiveShowSource("audience", show.port)
    request.addfinalizer(source.close)
    canvas = Canvas(OutputSettings(), FIRST_SIZE)
    Follower(source, picture := canvas.picture)
    host.wait(lambda: can_buzz(host) and picture.view and picture.view.armed)

    (controller := psutil.Process(show.process.pid)).suspend()
    request.addfinalizer(controller.resume)
    host.wait(lambda: not (host.source.live or source.live))
    assert not (can_buzz(host) or is_running(picture.view) or host.console.status_line.keys)
    drawn = []
    host.console.operator.viewed.connect(drawn.append)
    picture.refreshed.connect(lambda: drawn.append(picture.view))
    # Well over the limit, since time spent computing is taken off a freeze.
    host.wait(lambda: source.show_time() - source.drawn_time() > FROZEN_SECONDS + 1)
    controller.resume()
    host.wait(lambda: host.source.live and source.live and not (host.view.armed or source.view.armed))
    assert not any(map(is_running, drawn))

    host.wait(lambda: show.producer.live)
    show.play("arm")
    host.wait(lambda: can_buzz(host) and picture.view.armed and picture.view.timer.since is not None)


def test_a_standbys_clock_stops_with_the_primary_at_the_time_that_a_takeover_goes_on_from(live, seat):
    primary = live(**rules(600)).play(ARMED)
    standby = live(settings={"primary_port": primary.port})
    in_step(primary)
    keeper = seat("scorekeeper", standby)
    operator, beats = keeper.console.operator, []
    keeper.wait(lambda: any(each.notice.startswith("Standing by") for each in operator.sections))
    keeper.wait(lambda: can_buzz(keeper) and operator.view.timer.since is not None)
    primary.kill()
    keeper.source.received.connect(lambda message: isinstance(message, Heartbeat) and beats.append(message))
    keeper.wait(lambda: len(beats) > 8 and beats[-1].stopped_at is not None and keeper.source.live)
    assert not (can_buzz(keeper) or is_running(operator.view))
    keeper.wait(lambda: "has stopped answering" in str([each.alarms for each in operator.sections]))
    left = operator.view.timer.left
    standby.play("take-over")
    keeper.wait(lambda: keeper.view.actions)
    assert keeper.view.timer.left == pytest.approx(left)


def test_a_screen_that_was_called_private_is_so_for_a_standbys_console_too(live, seat):
    primary = live(**rules(600)).play(ARMED)
    standby = live(port=primary.port + STANDBY_PORT_OFFSET, settings={"primary_port": primary.port})
    in_step(primary)
    main, spare = (seat("scorekeeper", each, cover=PrivacyCover(each.port)) for each in (primary, standby))
    assert spare.console.operator.covered and spare.buttons("It is private")
    main.tap("It is private")
    spare.wait(lambda: not spare.console.operator.covered)
    standby.play("take-over")
    spare.wait(lambda: spare.view.actions)
    assert spare.console.operator.view.stage.card.response == spare.view.stage.card.response


def test_the_alarm_for_a_display_that_cannot_be_reopened_says_what_to_do(live):
    show = live().play("until pick")
    crew, display = show.listen(), show.listen("output").link
    stalled = PartAlive(PartName("display", "wall"), stalled_seconds=9)
    eventually(lambda: display.post(stalled) or crew.alarms)
    display.close()
    eventually(lambda: "cannot be reopened from here. Run its 'showctl graphics' command again." in str(crew.alarms))
