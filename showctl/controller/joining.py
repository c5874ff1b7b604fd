"""Links for browsers, and pairing codes for other machines."""

from showctl.controller.service import Service


class Joining(Service):
    pass
