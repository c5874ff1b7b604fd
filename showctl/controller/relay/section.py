"""The relay, as the crew see it under Setup and in go/no-go."""

from collections.abc import Iterator

from showctl.content.wording import counted
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import REMOVE_RELAY, SET_RELAY
from showctl.engine.game import Game
from showctl.protocol.actions import Action, Input
from showctl.protocol.commands import MAX_TEXT_CHARACTERS
from showctl.protocol.relay_link import RelayAccess, RelayReport
from showctl.protocol.status import Row, Section

TITLE = "Relay"
SLOW_SECONDS = 0.3
NO_KEY = "This computer does not have the relay’s key. Paste it under Setup."
LINK_STOPPED = "The relay link is not running. It restarts by itself."
CONFIRM = (
    "Stop using the relay? Its phones are cut off, and the QR code changes to this computer’s address. "
    "Guests who scan that start with no points."
)
HELP = "Guests join from any network, and this computer needs the internet."


def set_relay_action(game: Game, access: RelayAccess | None = None) -> Action:
    inputs = (
        Input("text", "The relay’s address", high=MAX_TEXT_CHARACTERS, value=access.short_address if access else ""),
        Input("text", "Its key", high=MAX_TEXT_CHARACTERS, masked=True),
    )
    label = "Use a relay" if access is None else "Change the relay" if access.secret else "Paste the key"
    return SET_RELAY.action(game, Button(label, inputs=inputs, group="setup"))


def relay_section(game: Game, access: RelayAccess, report: RelayReport, max_guests: int, alarm: str) -> Section:
    remove = REMOVE_RELAY.action(game, Button("Stop using the relay", group="setup", tone="danger", confirm=CONFIRM))
    return Section(
        TITLE,
        tuple(_rows(access, report, alarm)),
        (set_relay_action(game, access), remove),
        help=HELP,
        alarms=(alarm,) if alarm else (),
        objections=tuple(_objections(report, max_guests)),
    )


def _rows(access: RelayAccess, report: RelayReport, alarm: str) -> Iterator[Row]:
    if report.trouble:
        yield Row("Connection", "lost", f"{access.short_address}: not connected" if alarm else report.trouble)
    elif not report.workers or report.delay_seconds is None:
        yield Row("Connection", "waiting", f"{access.short_address}: connecting")
    else:
        yield Row("Connection", "good", f"{access.short_address}, {report.delay_seconds * 1000:,.0f} ms delay")
        if report.test_seconds is not None:
            yield Row("Test as a phone", "good", f"The show answered in {report.test_seconds * 1000:,.0f} ms")
        else:
            yield Row("Test as a phone", "lost" if report.test_trouble else "waiting", report.test_trouble or "Testing")
        yield Row("Phones", "good", f"{report.phones:,} on the relay, which has {counted(report.workers, 'worker')}")


def _objections(report: RelayReport, max_guests: int) -> Iterator[str]:
    if trouble := report.trouble or report.test_trouble:
        yield trouble
    elif report.test_seconds is None or not report.workers:
        yield "The relay is being tested."
    if (report.delay_seconds or 0) > SLOW_SECONDS:
        yield "The relay’s delay is long, so phones get each question late. Try a cable, or a nearer server."
    if (most := report.max_phones or max_guests) < max_guests:
        yield f"The relay’s limit on open files allows only {most:,} phones. Raise it, or lower the crowd’s limit."
