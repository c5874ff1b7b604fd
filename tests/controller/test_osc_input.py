from contextlib import closing

from tests.devices.osc.peers import UdpPeer
from tests.support import eventually


def test_a_clue_is_played_over_osc_and_the_generic_desk_follows(live, port):
    with closing(UdpPeer()) as desk:
        show = live(
            rig=f'[osc]\nlisten = "127.0.0.1:{port}"\n[[desk]]\nname = "lights"\nport = {desk.port}', rules="tv"
        )
        show.play("until pick")
        desk.take("/showctl/cue/board")
        desk.send(port, "/showctl/pick", "A1")
        desk.send(port, "/showctl/arm", 1.0)
        desk.send(port, "/showctl/buzz/1", 0)
        desk.send(port, "/showctl/buzz", 2)
        assert desk.take("/showctl/cue/buzz") == [
            ("/showctl/cue/clue",),
            ("/showctl/cue/armed",),
            ("/showctl/cue/buzz", 2, "Ben"),
        ]
        desk.send(port, "/showctl/right", 3)
        assert eventually(lambda: show.state().scores["Ben"]) == 200
