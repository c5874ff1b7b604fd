"""Draws a relay under Setup, in the launcher and on the producer's console, for the manual. It dials nothing."""

import os
from argparse import ArgumentParser
from pathlib import Path

from consoles.launcher.crowd.switch import turn_on
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import SETUP, Page
from consoles.launcher.setup.page import SetupEditor
from consoles.launcher.show_page import ShowPage
from consoles.launcher.window import Launcher
from consoles.panels.sections import SectionPanel
from consoles.style import make_application
from consoles.windows import make_console
from graphics.source import ShowSource
from harness import OFF_SCREEN, free_port, scratch_folder
from screens.launcher import wait_for
from showctl.client.relay.access import keep_key
from showctl.controller.relay.section import relay_section
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.views import Views
from showctl.offline import load_show, name_relay, rewrite_rig, write_show
from showctl.protocol.messages import Viewed
from showctl.protocol.relay_link import RelayAccess, RelayReport
from showctl.protocol.roles import PRODUCER

ACCESS = RelayAccess("https://quiz.example.com/K7M2QX", "0" * 26)
REPORT = RelayReport(ACCESS.link, delay_seconds=0.024, workers=4, phones=1204, test_seconds=0.105)


def draw_launcher(show: Path, out: Path) -> None:
    window = Launcher(free_port())
    window.resize(1440, 798)
    window.show()
    window.open(show)
    wait_for(lambda: window.findChild(ShowPage))
    window.findChildren(ShowPage)[0].open(Page(SETUP))
    wait_for(lambda: window.findChild(SetupEditor))
    window.grab().save(str(out))
    window.close()


def draw_console(show: Path, out: Path) -> None:
    game, source = Rehearsal(load_show(show)), ShowSource()
    console = make_console("producer", source)
    source.take(Viewed(Views(game.show).view(PRODUCER)))
    panel = SectionPanel(console.operator, lambda link: None)
    panel.show_section(relay_section(game.show.game, ACCESS, REPORT, 5000, ""), "", objecting=True)
    panel.resize(1000, panel.sizeHint().height())
    panel.grab().save(str(out))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    out = parser.parse_args().folder
    os.environ.update(OFF_SCREEN)
    with scratch_folder() as folder:
        show = write_show(folder / "show", format="jeopardy", rules="tv", title="Harbour quiz night")
        turn_on(draft := ShowDraft(show), {})
        keep_key(ACCESS)
        rewrite_rig(draft.rig, lambda rig: name_relay(rig, ACCESS.link))
        make_application()
        draw_launcher(show, out / "relay-setup.png")
        draw_console(show, out / "relay-console.png")


if __name__ == "__main__":
    main()
