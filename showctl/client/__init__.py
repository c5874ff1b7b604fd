"""Watch and run a show from Python.

>>> with connect() as show:  # doctest: +SKIP
...     show.send("pick C4")
...     print(show.state().scores)
"""

from showctl.client.client import Client, Outcome, connect
from showctl.client.connection import Unreachable
from showctl.protocol.commands import Refusal
from showctl.protocol.views import Summary, View

__all__ = ["Client", "Outcome", "Refusal", "Summary", "Unreachable", "View", "connect"]
