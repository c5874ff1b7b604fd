"""`showctl demo`"""

import socket
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from showctl.cli.options import Headless, Lan, Port
from showctl.cli.parts import has_display
from showctl.cli.run import consoles_for
from showctl.cli.supervisor import supervise
from showctl.content.wording import listed
from showctl.controller.settings import Settings
from showctl.errors import Unusable
from showctl.protocol.base import DEFAULT_PORT


def command(
    format: Annotated[
        str, typer.Argument(help="jeopardy, fifth-grader, or evening for both with slides.")
    ] = "jeopardy",
    auto: Annotated[bool, typer.Option("--auto", help="Simulated players and crew play it to the end.")] = False,
    headless: Headless = False,
    port: Port = DEFAULT_PORT,
    lan: Lan = False,
) -> None:
    """Run a sample show."""
    samples = {sample.name: sample for sample in files("showctl.config").joinpath("shows").iterdir()}
    if format not in samples:
        raise Unusable(f"There is no sample of '{format}'. Try {listed(sorted(samples), 'or')}.")
    if not (headless or has_display()):
        auto = headless = True
    folder = Path(tempfile.mkdtemp(prefix="showctl-demo-"))
    (folder / "rig.toml").write_text('operators = "one"\n')
    settings = Settings(
        show_file=str(samples[format] / "show.toml"),
        log_file=str(folder / f"{format}.showlog"),
        rig_file=str(folder / "rig.toml"),
        # Nobody talks to a game played at full speed, so it need not wait for another show's port.
        port=_free_port() if auto and headless and port == DEFAULT_PORT else port,
        lan=lan,
        autoplay="" if not auto else "fast" if headless else "paced",
    )
    supervise(settings, consoles_for(headless))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    return port
