"""Finds the command, and turns its failures into a message and an exit status."""

import io
import os
import sys
from importlib import import_module

import typer

from showctl.errors import Unusable
from showctl.protocol.commands import Refusal

MODULES = {
    "demo": "demo",
    "new": "new",
    "check": "check",
    "import": "import_questions",
    "cards": "cards",
    "cues": "cues",
    "pack": "pack",
    "run": "run",
    "console": "console",
    "graphics": "graphics",
    "buzzers": "buzzers",
    "standby": "standby",
    "send": "send",
    "state": "state",
    "links": "links",
    "monitor": "monitor",
    "rehearse": "rehearse",
    "replay": "replay",
    "report": "report",
    "render": "render",
    "relay": "relay",
}


def _root(context: typer.Context) -> None:
    """Runs live quiz shows. With no command, opens the launcher."""
    if context.invoked_subcommand is None:
        from showctl.cli.parts import run_window

        run_window("consoles.launcher")


def _print_any_text() -> None:
    """Files and pipes get UTF-8. Windows would give them its old code page, which has no minus sign."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="replace")


def main() -> None:
    _print_any_text()
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_root)
    # Only the command that is wanted is imported, since `send` should not wait for a spreadsheet library.
    for name in [name for name in sys.argv[1:2] if name in MODULES] or (MODULES if sys.argv[1:] else ()):
        module = import_module(f"showctl.cli.{MODULES[name]}")
        if isinstance(module.command, typer.Typer):
            app.add_typer(module.command, name=name)
        else:
            app.command(name, context_settings=getattr(module, "CONTEXT", None))(module.command)
    try:
        # On Windows, Typer expands *, ~ and %NAME% even inside quotes, which would change a player's words.
        app(prog_name="showctl", windows_expand_args=sys.argv[1:2] != ["send"])
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(1)
    except (Unusable, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
