"""What can be made of a past run, and the buttons that ask for each."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec
from PySide6.QtWidgets import QPushButton

from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import push_button
from showctl.client.jobs import PROGRESS_FLAG
from showctl.protocol.outputs import OutputSettings, RenderOrder

VIDEO_HEIGHT, VIDEO_RATE = 1080, "30"


@dataclass(frozen=True)
class Export:
    name: str
    """Such as `the video`."""
    files: Mapping[str, Path]
    """By the words of the button that opens each."""
    module: str
    arguments: tuple[object, ...]


def results_export(log: Path) -> Export:
    kinds = {"Open the page": "html", "Open the PDF": "pdf", "Open the workbook": "xlsx"}
    files = {words: log.with_suffix(f".results.{ending}") for words, ending in kinds.items()}
    return Export("the results", files, "graphics.render.results", (PROGRESS_FLAG, "--", log, *files.values()))


def audit_export(log: Path, target: Path | None = None) -> Export:
    target = target or log.with_suffix(".report.html")
    return Export("the audit", {"Open the audit": target}, "showctl.log.report", (log, target))


def video_export(log: Path) -> Export:
    """It takes a free name, since the log of a show that was started over has the name of the one before."""
    names = (log.with_suffix(f".video-{number}.mp4" if number > 1 else ".video.mp4") for number in count(1))
    target = next(name for name in names if not name.exists())
    order = RenderOrder(str(log), str(target), OutputSettings(), VIDEO_HEIGHT, VIDEO_RATE, 1, None)
    arguments = (msgspec.json.encode(order).decode(), PROGRESS_FLAG)
    return Export("the video", {"Play the video": target}, "graphics.render", arguments)


def export_buttons(tasks: Tasks, log: Path, *, primary: bool = False) -> list[QPushButton]:
    """With `primary`, the results' is the page's main button."""
    offers = {
        "Results": (results_export, "For the client: a page, a PDF and a workbook, with certificates."),
        "Audit": (audit_export, "For the crew: every press, ruling and correction, and any withheld answers."),
        "Video": (video_export, "The whole show’s graphics and sound, as they aired."),
    }

    def button(words: str) -> QPushButton:
        export, tip = offers[words]
        made = push_button(words, lambda: tasks.export_asked.emit(export(log)), primary=primary and words == "Results")
        made.setToolTip(tip)
        return made

    return [button(words) for words in offers]
