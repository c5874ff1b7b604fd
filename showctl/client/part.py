"""The arguments that `showctl` starts each window and device process with."""

from argparse import ArgumentParser

from showctl.protocol.base import DEFAULT_PORT


def part_parser() -> ArgumentParser:
    parser = ArgumentParser()
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    parser.add_argument("--host", help="A paired controller on another machine")
    return parser
