"""`showctl render`"""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from showctl.cli.parts import require_utf8_paths, run_part
from showctl.content.wording import listed
from showctl.errors import Unusable
from showctl.protocol.outputs import OutputSettings, RenderOrder

KINDS = ("programme", "overlay", "chroma", "podium", "stage")
RATES = {rate: rate for rate in ("24", "25", "30", "50", "60")} | {
    "23.976": "24000/1001",
    "29.97": "30000/1001",
    "59.94": "60000/1001",
}
HEIGHTS = (360, 540, 720, 1080, 1440, 2160)


def command(
    log: Path,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .mp4, a .mov (ProRes 4444) or a .png.")],
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="For a .png: the picture after this record.")] = None,
    first: Annotated[int, typer.Option("--from", metavar="SEQ", help="The record that a video starts at.")] = 1,
    last: Annotated[int | None, typer.Option("--to", metavar="SEQ", help="The last record in a video.")] = None,
    kind: Annotated[
        str | None, typer.Option(help=f"{listed(KINDS, 'or')}. By default overlay for a .mov, and else programme.")
    ] = None,
    seat: Annotated[int, typer.Option(min=1, max=99, help="Whose podium.")] = 1,
    height: Annotated[int, typer.Option(help=f"{listed(HEIGHTS, 'or')}.")] = 1080,
    fps: Annotated[str, typer.Option(metavar="RATE", help=f"{listed(sorted(RATES), 'or')}.")] = "30",
) -> None:
    """Draw a log's graphics as a video or a still. It needs no display."""
    suffix = output.suffix.casefold()
    kind = kind or ("overlay" if suffix == ".mov" else "programme")
    for option, given, known in (
        ("The output's name must end in", suffix, (".mp4", ".mov", ".png")),
        ("--kind must be", kind, KINDS),
        ("--height must be", height, HEIGHTS),
        ("--fps must be", fps, sorted(RATES)),
    ):
        if given not in known:
            raise Unusable(f"{option} {listed(known, 'or')}.")
    if suffix == ".png" and (first != 1 or last is not None):
        raise Unusable("--from and --to are for a video. For a .png, use --at.")
    if suffix != ".png" and at is not None:
        raise Unusable("--at makes a still, so name a .png. For part of a video, use --from and --to.")
    if last is not None and last < first:
        raise Unusable("--to must not come before --from.")
    require_utf8_paths(log, output)
    settings = msgspec.convert({"kind": kind, "seat": seat}, OutputSettings)
    order = RenderOrder(str(log), str(output), settings, height, RATES[fps], first, last if at is None else at)
    run_part("graphics.render", msgspec.json.encode(order).decode())
