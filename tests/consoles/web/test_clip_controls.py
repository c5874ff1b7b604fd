"""What the crew see when a clip has played to its end, on a console and on a tablet."""

import pytest
from playwright.sync_api import expect

from tests.consoles.web.venue import TABLET, button, tap
from tests.graphics.looking import write_tone, write_video
from tests.graphics.test_clips import OPTIONS, sheet
from tests.support import eventually


def test_a_tablet_says_that_a_sound_has_finished_and_plays_it_again(venue, device, tmp_path):
    sound = write_tone(tmp_path / "call.wav", 0.3)
    venue = venue(rules="tv", questions=sheet(f"{sound},,,"), options=OPTIONS)
    host = device(venue.url("Host"), TABLET)
    venue.show.play("until pick; pick A1; media play")
    expect(button(host, "Clip ended")).to_be_disabled()
    expect(button(host, "Pause")).to_have_count(0)
    view = venue.show.producer.wait_for(lambda view: view.playback and view.playback.finished)
    assert view.playback.position == pytest.approx(0.3, abs=0.01)
    tap(host, "Play again")
    # One record starts it, and the next finishes it.
    eventually(lambda: venue.show.state().seq >= view.seq + 2)
    expect(button(host, "Clip ended")).to_be_disabled()


def test_a_console_says_that_a_video_has_reached_its_trimmed_end_and_plays_it_again(live, seat, tmp_path):
    video = write_video(tmp_path / "film.mp4")
    show = live(rules="tv", questions=sheet(f"{video},1,1.25,"), options=OPTIONS)
    host = seat("host", show)
    show.play("until pick; pick A1; media play")
    for again in (lambda: host.click("Play again"), lambda: show.play("media play"), lambda: None):
        host.wait(lambda: host.view.playback and host.view.playback.finished and host.buttons("Clip ended"))
        assert not host.buttons("Clip ended")[0].isEnabled() and not host.buttons("Pause")
        assert (host.view.playback.position, host.view.playback.since) == (0.25, None)
        again()
        host.catch_up(show)
