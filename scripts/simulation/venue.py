"""The two laptops, and everything in the room that is connected to them."""

from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from showctl.client.keys import Credentials, KeyPair, local_credentials, make_keyring, paired_name, write_private
from showctl.controller.joining.admissions import Admissions, PairedMachine
from showctl.controller.settings import Settings
from showctl.protocol.base import DEFAULT_PORT as PORT
from showctl.protocol.joining import PairedRole
from showctl.protocol.messages import Endpoint, Hello
from showctl.protocol.views import View
from simulation.clients import Client, Reader
from simulation.desk import DESK_PORT, ENCORE_SECONDS, OSC_PORT
from simulation.laptop import Laptop, Trace
from simulation.network import Network
from simulation.timeline import Host, Process

PAIRED: tuple[PairedRole, ...] = ("standby", "scorekeeper", "host", "output", "buzzers")
TRIGGER = "/desk/go"
RIG = f"""
[osc]
listen = "0.0.0.0:{OSC_PORT}"
allow = ["192.0.2.0/24"]

[[trigger]]
address = "{TRIGGER}"
command = "next"

[[desk]]
name = "lights"
host = "192.0.2.4"
port = {DESK_PORT}
feedback = false
[desk.cues]
right = [{{ address = "/showctl/cue/right" }}, {{ address = "/showctl/cue/right-again", delay = {ENCORE_SECONDS} }}]
wrong = [{{ address = "/showctl/cue/wrong" }}, {{ address = "/showctl/cue/wrong-again", delay = {ENCORE_SECONDS} }}]

[[buzzer]]
kind = "keyboard"

[[buzzer]]
kind = "joystick"
buttons = [1, 2, 3, 4, 5, 6, 7, 8]
"""


class Venue:
    """Each laptop has a producer's console. The other consoles, the display, the reader and the phones are `room`."""

    def __init__(self, network: Network, folder: Path, trace: Trace) -> None:
        uptimes = (network.luck.chance.uniform(10, 5000) for _ in range(4))
        first, second, self.room, self.lighting = (
            Host(network.timeline, name, f"192.0.2.{number}", folder / name, next(uptimes))
            for number, name in enumerate(("A", "B", "room", "lighting"), 1)
        )
        settings = Settings(log_file="", rig_file="", lan=True)
        standby = structs.replace(settings, primary_port=PORT, primary_host=first.address)
        self.laptops = Laptop(first, network, settings, trace), Laptop(second, network, standby, trace)
        self.producers: dict[Laptop, Client] = {}
        self.phones: list[Client] = []
        self.on_view: Callable[[Client, View], None] = lambda client, view: None

    @property
    def consoles(self) -> list[Client]:
        return [self.scorekeeper, self.host, *self.producers.values()]

    def set_up(self, show_id: str) -> None:
        """Leaves the files that pairing would have left, and starts the room's parts. It runs as the first laptop."""
        first, second = self.laptops
        keyring = make_keyring(PORT)
        endpoint = Endpoint(first.host.address, PORT, keyring.server.public)
        paired = {role: Credentials(endpoint, KeyPair.new()) for role in PAIRED}
        machines = {paired[role].key.public: PairedMachine(role, role, n) for n, role in enumerate(PAIRED, 1)}
        write_private(f"admissions-{PORT}-{show_id}.json", Admissions(show_id, machines=machines))
        name = paired_name("standby", endpoint.host, PORT)
        Process(second.host, "pairing").run(write_private, name, paired["standby"])
        for laptop in self.laptops:
            laptop.settings.rig_path.write_text(RIG)
        self.scorekeeper = Client(self.room, Hello("scorekeeper"), lambda: paired["scorekeeper"])
        self.host = Client(self.room, Hello("host"), lambda: paired["host"])
        self.display = Client(self.room, Hello("output", "programme"), lambda: paired["output"])
        self.display.on_view = self.on_view
        self.reader = Reader(self.room, paired["buzzers"])
        self._gateway = Credentials(endpoint, keyring.roles["gateway"])

    def switch_on(self, laptop: Laptop) -> None:
        """Somebody gives the same command as before."""
        laptop.start()
        self.producers[laptop] = Client(laptop.host, Hello("producer"), lambda: local_credentials("producer", PORT))

    def open_link(self, link: str, person: int) -> Client:
        """A new phone, as the gateway relays it."""
        hello = Hello("audience", "web", link, f"phone {len(self.phones) + 1}")
        phone = Client(self.room, hello, lambda: self._gateway, person)
        phone.on_view = self.on_view
        self.phones.append(phone)
        return phone
