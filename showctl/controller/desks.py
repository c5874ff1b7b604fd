"""Lighting desks and OSC input."""

from showctl.controller.service import Service


class Desks(Service):
    pass
