"""The pictures and their sound."""

from showctl.controller.service import Service


class Outputs(Service):
    pass
