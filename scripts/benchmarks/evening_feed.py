"""Writes all that a display is sent in a whole evening, so that the graphics benchmark need not hold a game in memory.

It is the sample evening, with a 1080p video, photographs of 12 megapixels, and changes that nothing foretells.
"""

import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random

import av
import msgspec
import numpy as np
import tomlkit
from PIL import Image

from showctl.content.shows.show import load_show
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views
from showctl.protocol.codec import encode
from showctl.protocol.messages import CuesFired, Viewed
from showctl.protocol.outputs import Briefing, SoundSettings
from showctl.protocol.roles import Viewer

SURPRISES = {
    ("board", 3): ["slide raffle", "slide off"],
    ("responding", 2): ["hold", "resume"],
    ("board", 6): ["undo", "undo", "redo", "redo"],
    ("writing", 2): ["slide break 5", "slide off", "slide holding", "slide off"],
}
"""What the producer does, and at which visit to which phase."""


def write_evening(folder: Path, players: int) -> Path:
    shutil.copytree(str(files("showctl.config") / "shows"), folder / "shows")
    path = folder / "shows/evening/show.toml"
    show = tomlkit.parse(path.read_text(encoding="utf-8")).unwrap()
    show["seed"] = 1
    photographs = [_write_photograph(path.parent / f"media/{number}.jpg", number) for number in range(3)]
    show["slides"]["photographs"] = {"media": photographs, "seconds": 2}
    show["slides"]["advert"] = {"media": _write_video(path.parent / "media/advert.mp4")}
    show["game"][0]["after"] += ["advert", "photographs"]
    teams = show["game"][0]["players"]
    teams += [f"Table {number + 1}" for number in range(len(teams), players)]
    path.write_text(tomlkit.dumps(show), encoding="utf-8")
    return path


def _texture(seed: int, width: int, height: int) -> Image.Image:
    specks = np.random.default_rng(seed).integers(0, 256, (height // 24, width // 24, 3), np.uint8)
    return Image.fromarray(specks).resize((width, height), Image.Resampling.BILINEAR)


def _write_photograph(path: Path, seed: int) -> str:
    _texture(seed, 4000, 3000).save(path)
    return str(path)


def _write_video(path: Path) -> str:
    picture = np.asarray(_texture(0, 1920, 1080))
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", 30, {"preset": "veryfast"}, width=1920, height=1080)
        for number in range(150):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.roll(picture, 4 * number, 1), format="rgb24")))
        container.mux(stream.encode(None))
    return str(path)


def _moves(evening: Rehearsal) -> Iterator[str]:
    chance, visits, phase = Random(1), Counter[str](), ""
    while moves := next_moves(evening.show, chance):
        yield from moves
        if (now := evening.state().phase) != phase:
            phase = now
            visits[phase] += 1
            yield from SURPRISES.get((phase, visits[phase]), ())
        evening.wait(0.25)


def messages(show: Path) -> Iterator[Briefing | CuesFired | Viewed]:
    plan = load_show(show)
    evening = Rehearsal(plan)
    media = tuple(dict.fromkeys(each for slide in plan.slides.values() for each in slide.media))
    yield Briefing(plan.theme, sound=SoundSettings(mute=True), media=media)
    yield Viewed(Views(evening.show).view(Viewer("output")))
    told = len(evening.records)
    for move in _moves(evening):
        evening.send(move)
        yield CuesFired(tuple(cue for record in evening.records[told:] for cue in record.cues))
        yield Viewed(Views(evening.show).view(Viewer("output")))
        told = len(evening.records)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    frames = [encode(message) for message in messages(write_evening(folder, int(sys.argv[2])))]
    (folder / "feed").write_bytes(msgspec.msgpack.encode(frames))
