"""`showctl demo`"""

import socket
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.options import Crowd, Headless, Lan, Port
from showctl.cli.parts import has_display
from showctl.cli.run import consoles_for
from showctl.cli.supervisor import supervise
from showctl.content.shows.demo_crowd import sample_with_crowd
from showctl.content.wording import listed
from showctl.controller.settings import Settings
from showctl.errors import Unusable
from showctl.protocol.base import DEFAULT_PORT

GUESTS_WHILE_IT_PLAYS_ITSELF = 30


def command(
    format: Annotated[
        str, typer.Argument(help="jeopardy, fifth-grader, or evening for both with slides.")
    ] = "jeopardy",
    auto: Annotated[bool, typer.Option("--auto", help="Simulated players and crew play it to the end.")] = False,
    headless: Headless = False,
    port: Port = DEFAULT_PORT,
    lan: Lan = False,
    crowd: Crowd = 0,
) -> None:
    """Run a sample show. With --lan, phones on this network can join its crowd."""
    samples = {sample.name: sample for sample in files("showctl.config").joinpath("shows").iterdir()}
    if format not in samples:
        raise Unusable(f"There is no sample of '{format}'. Try {listed(sorted(samples), 'or')}.")
    if not (headless or has_display()):
        auto = headless = True
    folder = Path(tempfile.mkdtemp(prefix="showctl-demo-"))
    (folder / "rig.toml").write_text('operators = "one"\n')
    show, guests = Path(str(samples[format])) / "show.toml", crowd
    # At full speed, no guest would have time to answer.
    if crowd or not (auto and headless):
        guests = crowd or (GUESTS_WHILE_IT_PLAYS_ITSELF if auto else 0)
        # The slide is one more step, which a script that drives a plain demo does not expect.
        show = sample_with_crowd(show.parent, folder, guests, join_slide=bool(guests))
    settings = Settings(
        show_file=str(show),
        log_file=str(folder / f"{format}.showlog"),
        rig_file=str(folder / "rig.toml"),
        # Nobody talks to a game played at full speed, so it need not wait for another show's port.
        port=_free_port() if auto and headless and not crowd and port == DEFAULT_PORT else port,
        lan=lan,
        autoplay="" if not auto else "fast" if headless and not crowd else "paced",
        demo=True,
        simulated_guests=guests,
    )
    supervise(settings, consoles_for(headless))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    return port
