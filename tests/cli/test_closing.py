"""Windows that are closed under a real `showctl run`."""

import time

from graphics.closing import REPEAT_SECONDS
from showctl.files import once_free
from showctl.protocol.status import Section
from tests.support import PATIENCE, eventually, install_format


def windows(run):
    return run.crew.sections.get("Windows", Section(""))


def click(run, label):
    action = eventually(lambda: next((each for each in windows(run).actions if each.label == label), None))
    assert run.send(*action.words) == ""


def close(run, process):
    run.perform(process, "close_window()")


def title(run, process):
    (path := run.folder / "title").unlink(missing_ok=True)
    run.perform(process, "write_title()")
    eventually(path.exists)
    return once_free(path.read_text, "utf-8")


def test_the_crew_are_asked_first_and_can_reopen_what_has_closed(run):
    run.start()
    display, host, scorekeeper, producer = map(run.part, ("graphics", "host", "scorekeeper", "producer"))
    eventually(lambda: run.crew.sections and not run.crew.sections["System"].objections)
    close(run, scorekeeper)
    eventually(lambda: [row.label for row in windows(run).rows] == ["Scorekeeper console"])
    assert run.crew.alarms == [] and run.send("next") == ""

    close(run, display)
    eventually(lambda: windows(run).notice == "Close the programme display in mid-game?")
    eventually(lambda: title(run, display).startswith("Close the programme display in mid-game?"))
    assert run.send("hold") == ""
    click(run, "Keep it open")
    eventually(lambda: not windows(run).notice and title(run, display) == "showctl programme")
    assert display.is_running() and "not waiting" in run.send("window", "close", "programme")
    close(run, display)
    click(run, "Close it")
    eventually(lambda: run.has_alarm("The programme display was closed."))
    assert not display.is_running()

    (controller := run.part("showctl.controller")).kill()
    eventually(lambda: not controller.is_running())
    eventually(lambda: run.crew.link.live and run.send("window", "reopen", "nothing").startswith("No window called"))
    eventually(lambda: run.send("window", "reopen", "programme") == "")
    assert run.part("graphics") != display
    eventually(lambda: not run.has_alarm("programme"))

    close(run, host)
    eventually(lambda: windows(run).notice == "Reopen the host console?" and run.has_alarm("host console was closed"))
    click(run, "Reopen")
    host = run.part("host")
    eventually(lambda: "No host console is connected." not in run.crew.sections["System"].objections)
    close(run, host)
    eventually(lambda: windows(run).notice == "Reopen the host console?")
    click(run, "Leave it closed")
    eventually(lambda: not run.has_alarm("host console"))

    close(run, producer)
    eventually(lambda: windows(run).notice.startswith("Close the last console"))
    assert producer.is_running()
    time.sleep(REPEAT_SECONDS)
    close(run, producer)
    assert run.process.wait(PATIENCE) == 0


def test_a_display_that_was_started_apart_asks_too_and_is_missed(run):
    run.start("--headless")
    command = run.command("graphics")
    display = run.part("graphics", command)
    eventually(lambda: any("window" in row.detail for each in run.crew.sections.values() for row in each.rows))
    assert run.send("next") == ""
    close(run, display)
    click(run, "Close it")
    assert command.wait(PATIENCE) == 0
    eventually(lambda: run.has_alarm("The programme display has gone"))
    run.command("graphics")
    eventually(lambda: not run.has_alarm("has gone"))


OWN_VERB = """
from showctl.formats.jeopardy import Jeopardy
from showctl.protocol.commands import Refusal

class Faulty(Jeopardy):
    verbs = (*Jeopardy().verbs, "window")

    def decide(self, game, command, chance):
        if command.verb == "window":
            raise Refusal("The format has it.")
        return super().decide(game, command, chance)
"""


def test_a_format_that_has_the_same_verb_keeps_it(live, tmp_path, monkeypatch):
    install_format(tmp_path, monkeypatch, OWN_VERB)
    assert live(format="faulty").listen().link.submit(["window", "reopen"]).result().refusal == "The format has it."
