"""Tells the crew what to allow in the firewall, on the systems that have one by default."""

import sys

from showctl.controller.service import Service
from showctl.processes import python_program
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section

TITLE = "Firewall"
TRY_IT = "Open a link on one phone before the doors open. The firewall knows showctl as Python."
STEPS = {
    "win32": (
        "If Windows asks about Python, allow it on both private and public networks. That may need an administrator.",
        "Windows marks each new Wi-Fi as Public, so what worked at home can be blocked here. If you trust this "
        "network, mark it Private: Settings > Network & internet > Wi-Fi > its properties.",
        "If phones are still blocked: Windows Security > Firewall & network protection > Allow an app through "
        "firewall. Tick Private and Public for {program}",
    ),
    "darwin": (
        "If macOS asks whether Python may accept incoming connections, choose Allow.",
        "If phones are blocked: System Settings > Network > Firewall > Options. Allow Python, and turn off "
        "Block all incoming connections.",
        "On macOS 15 and later, also turn on Terminal under Privacy & Security > Local Network.",
    ),
}


def firewall_section(system: str) -> Section | None:
    """`system` is a value of `sys.platform`."""
    if system not in STEPS:
        return None
    steps = (f"{number}. {step.format(program=python_program())}" for number, step in enumerate(STEPS[system], 1))
    return Section(TITLE, help="\n".join((TRY_IT, *steps)), check_by_hand=True)


class Firewall(Service):
    """For a show that other devices may join."""

    def section(self, viewer: Viewer) -> Section | None:
        return firewall_section(sys.platform)
