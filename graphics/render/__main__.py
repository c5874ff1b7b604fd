"""The process that `showctl render` and the launcher start. Its first argument is a `RenderOrder` as JSON."""

import sys

import msgspec

from graphics.render.job import render
from graphics.render.process import run_without_display
from showctl.client.jobs import PROGRESS_FLAG, tell_progress
from showctl.protocol.outputs import RenderOrder

if __name__ == "__main__":
    order = msgspec.json.decode(sys.argv[1], type=RenderOrder)
    run_without_display(lambda: print(render(order, tell_progress if PROGRESS_FLAG in sys.argv else None)))
