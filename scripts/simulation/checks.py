"""The promises that the simulation holds the controller to."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec

from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.engine.views import Views
from showctl.protocol.messages import Order, Reply
from showctl.protocol.roles import AUDIENCE, PRODUCER, Viewer
from showctl.protocol.views import View

SECRET = re.compile(r"<[^<>]+>")
MOVES_ON = {"next", "pick", "arm", "pass", "undo", "redo", "end-round", "answer", "peek", "copy", "save", "walk"}


def check_no_secret(view: View, show: Show) -> None:
    """For the audience and players: only what has been played, revealed, or written by this viewer."""
    game, stage = show.game, view.stage
    public = {game.questions[slot].clue for slot in game.played if slot in game.questions}
    if stage.card and stage.card.revealed:
        public.add(stage.card.response)
    for answer in stage.answers:
        peeked = bool(answer.tag) and view.player == game.control
        if (answer.state == "shown" and not answer.withheld) or peeked:
            public.add(answer.text)
    public |= {writing.text for (_, player), writing in game.writings.items() if player == view.player}
    leaked = set(SECRET.findall(msgspec.json.encode(view).decode())) - public
    assert not leaked, f"{view.role} {view.player} was sent {leaked} at record {view.seq}"


def check_replay(live: Show, replayed: Show) -> None:
    assert live.play == replayed.play, f"replay differs at record {live.seq}"
    for viewer in (PRODUCER, AUDIENCE, Viewer("player", 1)):
        assert Views(live).view(viewer) == Views(replayed).view(viewer), f"{viewer} differs at record {live.seq}"


def check_once(records: Sequence[Record], orders: Mapping[str, Order], replies: Sequence[Reply]) -> None:
    applied = Counter(command_id for record in records for command_id in record.ids)
    assert max(applied.values(), default=0) <= 1, f"applied twice: {applied.most_common(1)}"
    for reply in replies:
        if reply.refusal:
            assert reply.id not in applied, f"{orders[reply.id]} was refused, and yet applied"
        elif reply.durable:
            assert reply.id in records[reply.seq - 1].ids, f"{orders[reply.id]} was acknowledged, and lost"
    given = (orders[command_id] for command_id in applied)
    meanings = Counter((order.token, order.words) for order in given if order.words[0] in MOVES_ON and order.token)
    assert max(meanings.values(), default=0) <= 1, f"two operators both got {meanings.most_common(1)}"
