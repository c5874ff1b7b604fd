"""Whether guests' phones can reach the show as its rig is set, and the fields that set it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from consoles.launcher.draft import put, spaced
from consoles.launcher.editor import Editor
from consoles.launcher.faults import SETUP, Fault, Page
from consoles.launcher.option_text import number
from consoles.launcher.options import parsed_field
from consoles.launcher.setup.summary import phones_enabled
from consoles.launcher.widgets import Menu, field, panel, paragraph
from consoles.layouts import Item
from showctl.client.relay.access import kept_access
from showctl.offline import Rig, find_adapters, load_rig, named_adapter, planned_link, planned_local_link, rewrite_rig
from showctl.protocol.crowd_wire import CROWD_PORT_OFFSET

PORTS = range(1024, 65531)
ROUTER = "An ordinary router serves about 50 phones. For more, use a relay, access points, or one phone a table."


def network_faults(path: Path, port: int) -> list[Fault]:
    """`port` is the show's. Raises `Unusable`."""
    rig = load_rig(path)
    if not (rig.crowd.relay or phones_enabled(path)):
        found = [("web", "Phones are off, so guests cannot join.")]
    else:
        found = [*(_relay_warnings(rig) if rig.crowd.relay else _network_warnings(rig)), *_card_warnings(rig, port)]
    place = f"{SETUP}, {'Relay' if rig.crowd.relay else 'Phones'}"
    return [Fault("warning", sentence, (Page(SETUP),), key, place) for key, sentence in found]


def _relay_warnings(rig: Rig) -> Iterator[tuple[str, str]]:
    if not kept_access(rig.crowd.relay).secret:
        yield "crowd.relay", "This computer does not have the relay’s key, so guests cannot join. Paste it again."


def _network_warnings(rig: Rig) -> Iterator[tuple[str, str]]:
    adapters, wanted = find_adapters(), rig.crowd.adapter
    if not adapters:
        yield "crowd.adapter", "This computer is on no network, so guests cannot join."
    elif wanted and not named_adapter(adapters, wanted):
        yield "crowd.adapter", f"{wanted} is not connected. Guests would have to be on another network."
    host = rig.crowd.hostname
    if re.fullmatch(r"[\d.]+|localhost", host) and not named_adapter(adapters, host):
        yield (
            "crowd.hostname",
            f"{host} is not this computer’s address on a network now. Guests cannot join until it is.",
        )


def _card_warnings(rig: Rig, port: int) -> Iterator[tuple[str, str]]:
    link = planned_link(rig, port)
    if link and rig.crowd.printed and rig.crowd.printed != link.url:
        yield "crowd.printed", f"The table cards lead to {rig.crowd.printed}, but the link is now {link.url}."


def network_panel(page: Editor, port: int) -> Item:
    """For the page that edits the rig."""
    rig = load_rig(page.file)
    shown = paragraph()

    def show_link() -> None:
        link = planned_local_link(load_rig(page.file), port)
        shown.setText(link.url if link else "None, since this computer is on no network")

    def change(key: str, value: object) -> None:
        page.save(lambda: rewrite_rig(page.file, lambda rig: put(rig.setdefault("crowd", spaced({})), key, value)))
        show_link()

    def text(title: str, key: str, read: Callable[[str], object], hint: str, help: str) -> Item:
        def take(typed: str) -> str:
            change(key, read(typed) if typed else None)
            return typed

        return parsed_field(title, str(getattr(rig.crowd, key) or ""), take, help, key=f"crowd.{key}", hint=hint)

    networks = {"": "Choose for me"} | {each.name: str(each) for each in reversed(find_adapters())}
    network = Menu(networks, rig.crowd.adapter, lambda name: change("adapter", name or None))
    show_link()
    return panel(
        "The crowd’s network",
        field("Local link", shown) if rig.crowd.relay else field("Guests join at", shown, key="crowd.printed"),
        field("Network", network, help=ROUTER, key="crowd.adapter"),
        text(
            "Address", "hostname", _host, "This computer’s", "To print cards elsewhere, give its address at the venue."
        ),
        text("Crowd port", "port", _port, str(port + CROWD_PORT_OFFSET), "Let it through this computer’s firewall."),
        text("End of the link", "code", _code, "Chosen for you", ""),
    )


def _host(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", text):
        raise ValueError("Give only a name or an address, such as 192.168.1.20.")
    return text


def _port(text: str) -> int:
    if (port := int(number(text, whole=True))) not in PORTS:
        raise ValueError(f"A port is from {PORTS[0]} to {PORTS[-1]}.")
    return port


def _code(text: str) -> str:
    if not re.fullmatch("[A-Za-z0-9]{1,16}", text):
        raise ValueError("Use up to 16 letters and digits.")
    return text
