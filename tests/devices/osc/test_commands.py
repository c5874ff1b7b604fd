import pytest

from showctl.devices.osc import loops
from showctl.devices.osc.commands import command_of, require_allowed
from showctl.devices.osc.presets import load_preset
from showctl.devices.osc.wire import Osc
from showctl.engine.registry import find_format
from showctl.protocol.commands import Refusal
from tests.support import Game


@pytest.mark.parametrize(
    ("path", "arguments", "meant"),
    [
        ("next", (), "next"),
        ("NEXT/", (), "next"),
        ("next", (1,), "next"),
        ("next", (0.5,), "next"),
        ("next", (True,), "next"),
        ("next", ("",), "next"),
        ("next", (0,), None),
        ("next", (0.0,), None),
        ("next", (False,), None),
        ("pick", ("C4",), "pick C4"),
        ("pick/C4", (1.0,), "pick C4"),
        ("pick", (3,), "pick 3"),
        ("pick", (3.0, 2.0), "pick 3 2"),
        ("pick/3", (2,), "pick 3"),
        ("buzz", (2,), "buzz 2"),
        ("buzz", (2.0,), "buzz 2"),
        ("buzz", (1, 2), "buzz 1 2"),
        ("buzz/2", (1,), "buzz 2"),
        ("buzz/2", (0,), None),
        ("buzz", ("Mary Ann",), "buzz 'Mary Ann'"),
        ("right", (2,), "right"),
        ("right", ("2",), "right 2"),
        ("right/2", (), "right 2"),
        ("roll/1", (4,), "roll 1 4"),
        ("roll/1/4", (0,), None),
        ("wager/Ana", (0,), "wager Ana 0"),
        ("adjust/Ana", (-20_000_000.0,), "adjust Ana -20000000"),
        ("overturn/1/C4", (2,), "overturn 1 C4 2"),
        ("overturn/final", (2,), "overturn final 2"),
        ("overturn/final/Ana", (1.0,), "overturn final Ana"),
        ("overturn/Final/Ana", (0.0,), None),
        ("answer", (42,), "answer"),
        ("fire/board", (1,), "fire board"),
    ],
)
def test_an_address_and_its_arguments_make_a_command(path, arguments, meant):
    command = command_of(Osc(f"/showctl/{path}", arguments), Game().show)
    assert (command and str(command)) == meant


@pytest.mark.parametrize("message", [Osc("/showctl//next"), Osc("/showctl/"), Osc("/showctl/pick", (b"C4",))])
def test_what_is_no_command_is_refused(message):
    with pytest.raises(Refusal):
        command_of(message, Game().show)


@pytest.mark.parametrize(
    "verb", ["adjust", "overturn", "wager", "write", "transcribe", "draw", "refund", "rename", "take-over", "triggers"]
)
def test_money_answers_and_set_up_must_be_listed(verb):
    own = [find_format("jeopardy")]
    require_allowed("pick", own, listed=[])
    require_allowed(verb, own, listed=[verb])
    with pytest.raises(Refusal, match=verb):
        require_allowed(verb, own, listed=[])


@pytest.mark.parametrize(
    ("sent", "echo"),
    [
        (Osc("/eos/cue/90/1.5/fire"), "/eos/out/event/cue/90/1.5/fire"),
        (Osc("/eos/cue/90/fire", (10.0,)), "/eos/out/event/cue/90/10/fire"),
        (Osc("/eos/cue/fire", (10,)), "/eos/out/event/cue/1/10/fire"),
        (Osc("/eos/macro/fire", (7,)), "/eos/out/event/macro/7"),
        (Osc("/eos/sub/3/fire", (1.0,)), "/eos/out/event/sub/3"),
        (Osc("/mirrored", (1.0,)), "/mirrored"),
    ],
)
def test_an_echo_is_excused_once_on_each_route_and_not_for_ever(monkeypatch, sent, echo):
    monkeypatch.setattr(loops, "monotonic", lambda: 0)
    echoes = loops.Echoes()
    echoes.sent(sent, load_preset("eos").echoes)
    assert not echoes.take_echo(Osc(f"{echo}0"), "tcp")
    assert [echoes.take_echo(Osc(echo), route) for route in ("tcp", "udp", "tcp")] == [True, True, False]
    monkeypatch.setattr(loops, "monotonic", lambda: 3)
    assert not echoes.take_echo(Osc(echo), "another")
