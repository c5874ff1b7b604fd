"""The results, the audit and the video of a past run."""

import psutil
import pytest

from consoles.launcher import exports
from consoles.launcher.export_bars import ExportBar
from tests.log.report.support import log_of
from tests.support import Game


@pytest.fixture
def log(producer, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "VIDEO_HEIGHT", 360)
    (folder := tmp_path / "run").mkdir()
    log = log_of(Game().play("until pick; wait 600; adjust Ana 5; end-game"), folder)
    producer.window.open(log)
    return log


def made_from(log):
    return sorted(path.name for path in log.parent.iterdir() if not path.name.startswith(log.name))


def test_one_click_makes_the_results_and_offers_each_file_and_their_folder(producer, log):
    producer.click("Results")
    producer.click("Open the PDF")
    producer.click("Open the folder")
    assert producer.opened == [log.with_name("show.results.pdf"), log.parent]
    assert made_from(log) == ["show.results.html", "show.results.pdf", "show.results.xlsx"]


def test_a_video_shows_its_progress_on_any_page_and_a_cancel_leaves_nothing(producer, log):
    producer.click("Video")
    producer.sees("Frame ")
    assert [name.endswith(".part") for name in made_from(log)] == [True]
    producer.click("All shows")
    producer.click("Cancel the video")
    producer.sees("Cancelled the video. Nothing was saved.")
    assert made_from(log) == []


def test_closing_the_launcher_asks_before_it_cancels_a_video(producer, log):
    producer.click("Video")
    producer.until(lambda: made_from(log))
    producer.window.close()
    producer.sees("Closing this window cancels the video.")
    producer.click("Keep it open")
    assert producer.window.isVisible() and "Making the video" in producer.text()
    producer.window.close()
    producer.click("Close anyway")
    assert not producer.window.isVisible()
    producer.until(lambda: not made_from(log))


def test_the_question_about_closing_goes_when_nothing_is_being_made(producer, log):
    producer.click("Video")
    producer.window.close()
    producer.sees("Closing this window cancels the video.")
    producer.click("Cancel the video")
    producer.sees("Cancelled the video.")
    assert "Closing this window" not in producer.text() and not producer.buttons("Close anyway")
    assert producer.window.close()


def test_a_video_whose_process_dies_leaves_nothing_and_says_so(producer, log):
    producer.click("Video")
    producer.until(lambda: made_from(log))
    (bar,) = producer.visible(ExportBar)
    psutil.Process(bar.job.process_id).kill()
    producer.sees("Could not make the video. Nothing was saved.")
    assert made_from(log) == []


def test_a_failure_is_told_with_its_cause(producer, log):
    log.with_name("show.report.html").mkdir()
    producer.click("Audit")
    producer.sees("Could not make the audit. Nothing was saved.")
    assert "is a folder" in producer.text() and made_from(log) == ["show.report.html"]
