"""The services of a controller."""

from showctl.controller.autoplay import Autoplay
from showctl.controller.buzzers import Buzzers
from showctl.controller.controller import Controller
from showctl.controller.desks import Desks
from showctl.controller.health import Health
from showctl.controller.joining import Joining
from showctl.controller.outputs import Outputs
from showctl.controller.service import Service


def services_for(controller: Controller) -> list[Service]:
    """In the order in which they hear of a record: the lights first."""
    kinds: list[type[Service]] = [Desks, Outputs, Buzzers, Joining, Health]
    if controller.settings.autoplay or controller.show.plan.rehearsal:
        kinds.append(Autoplay)
    return [kind(controller) for kind in kinds]
