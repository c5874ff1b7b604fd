"""Prints a state for people or for programs."""

import json

import msgspec

from showctl.protocol.views import Summary, View


def print_state(state: Summary | View, as_json: bool) -> None:
    if as_json or isinstance(state, View):
        encoded = msgspec.json.encode(state)
        # Escaped, so that it reads the same through a pipe of any encoding.
        print(json.dumps(json.loads(encoded), indent=None if as_json else 2))
        return
    print(f"{state.format}, {state.phase}{', on hold' if state.held else ''} (record {state.seq})")
    width = max(map(len, state.scores), default=0)
    for name, score in state.scores.items():
        marks = {
            "control": name == state.control,
            "responding": name == state.responding,
            "winner": name in state.winners,
        }
        print(f"  {name:<{width}}  {score:>10,}  {', '.join(mark for mark in marks if marks[mark])}".rstrip())
    print(f"On offer: {', '.join(state.offered)}")
