"""Scripts and wire messages, as people write them and as nobody would."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showctl.client.script import play_script
from showctl.protocol import codec
from showctl.protocol.base import Message
from showctl.protocol.buzzers import ButtonsPressed
from showctl.protocol.commands import Refusal
from showctl.protocol.messages import Echo, Hello, Order
from tests.support import Game

VERBS = "until wait refuse expect score winners next pick arm buzz right wrong wager adjust write undo redo overturn"
WORDS = st.sampled_from([*VERBS.split(), "Ana", "2", "A1", "final", "end", "none", "-5", "nan", "'", "#", "@", "١"])


def test_comments_quotes_case_and_line_endings():
    game = Game(players=["#1 fans", "O'Neil", "C#"])
    play_script(
        '# it\'s a note\r\n\r\n  ADJUST "#1 Fans" 5  # it\'s fine\r\nadjust\t"O\'Neil" 6\nadjust C# 7', "s", game
    )
    assert game.state().scores == {"#1 fans": 1005, "O'Neil": 1006, "C#": 1007}


def test_an_expectation_numbers_seats_as_commands_do():
    game = Game(format="fifth-grader", options={"classmates": ["Kit"]})
    game.play("add-player Di; adjust 5 7; expect score 5 7; expect score Di 7")
    assert game.state().seats == ("Ana", "Ben", "Cy", "Kit", "Di")
    with pytest.raises(Refusal, match="Kit helps"):
        game.play("expect score 4 7")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("expect score Ana 5", "It is 1000"),
        ("expect winners Ana", "It is none"),
        ("expect control Di", "no player 'Di'"),
        ("expect rain", "Write it as"),
        ("refuse next", "was carried out"),
        ("refuse until pick", "was carried out"),
        ("refuse expect score Ana 1000", "was carried out"),
        ("refuse " * 2000 + "next", "once"),
        ("until wager", "does not lead there"),
        ("wait soon", "number of seconds"),
        ("write Ana it's", "double quotes"),
        ("x" * 30_000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_failure_names_its_line_and_reason(line, reason):
    with pytest.raises(Refusal, match=f"(?s)my.script line 3: .*{reason}"):
        play_script(f"# first\n\n{line}\nnext", "my.script", Game())


@settings(max_examples=150)
@given(st.lists(st.lists(WORDS | st.text(max_size=6), max_size=5).map(" ".join), max_size=8))
def test_any_line_is_played_or_refused(lines):
    game = Game().play("until pick")
    for line in lines:
        try:
            play_script(line, "fuzz", game)
        except Refusal as refusal:
            assert str(refusal).startswith("fuzz line ")


SAMPLES = [Hello("host"), Echo(1, 2), Order("a", ("next",), "run", 1), ButtonsPressed("keyboard", ("1",), 1, "run", 1)]


@settings(max_examples=500)
@given(st.sampled_from(SAMPLES), st.integers(0, 80), st.integers(0, 4), st.binary(max_size=8))
def test_a_mangled_wire_message_is_a_message_or_nothing(message, at, removed, inserted):
    frame = codec.encode(message)
    for decode in (codec.decode_for_controller, codec.decode_for_client):
        assert isinstance(decode(frame[:at] + inserted + frame[at + removed :]), Message | None)


@pytest.mark.parametrize("clock", [float("nan"), float("inf")])
def test_a_time_that_is_no_number_is_malformed(clock):
    assert codec.decode_for_controller(msgspec.msgpack.encode({"type": "echo", "beat": 1, "clock": clock})) is None
