import asyncio
import re
import tomllib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.presets import cue_facts, preset_names
from showctl.devices.osc.sequencer import Sequencer
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.wire import decode, encode
from showctl.engine.common import COMMON_LOOKS, COMMON_STINGS
from showctl.engine.registry import find_format
from showctl.protocol.cues import Cue

BOARD, BUZZ = Cue("board"), Cue("buzz", True, 2, "Ben", -200, 400)
FORMATS = [find_format(name) for name in ("jeopardy", "fifth-grader")]
EVERY_CUE = {*COMMON_LOOKS, *COMMON_STINGS, *(name for rules in FORMATS for name in (*rules.looks, *rules.stings))}


def cue_map(keys):
    return CueMap(msgspec.convert({"name": "lights"} | tomllib.loads(keys), DeskSettings))


def sent(keys, cue):
    """As it is on the wire, where 1, 1.0 and true differ."""
    return [str(decode(encode(message))[0]) for message, _ in cue_map(keys).messages(cue)]


@pytest.mark.parametrize(
    ("keys", "cue", "messages"),
    [
        ("", BOARD, ["/showctl/cue/board"]),
        ("", BUZZ, ['/showctl/cue/buzz 2 "Ben"']),
        ('preset = "eos"\ncue_list = 90', BOARD, ["/eos/cue/90/200/fire"]),
        ('preset = "eos"\ncue_list = 90\nsting_list = 91\nper_seat = ["buzz"]', BUZZ, ["/eos/cue/91/1402/fire"]),
        ('preset = "eos"\ncue_list = 90', Cue("confetti", True), []),
        ('preset = "grandMA3"\ncue_list = 9\nprefix = "gma3"', BUZZ, ['/gma3/cmd "Goto Sequence 9 Cue 1400"']),
        ('preset = "magicq"\ncue_list = 10', BOARD, ["/pb/10/200"]),
        ('preset = "qlab"\ncue_list = "quiz"\nper_seat = ["buzz"]', BUZZ, ["/cue/quiz-buzz-2/start"]),
        ('preset = "qlcplus"', BOARD, ["/showctl/cue/board 1.0", "/showctl/cue/board 0.0"]),
        ('preset = "companion"\ncue_list = 5', BUZZ, ["/location/5/1/5/press"]),
        ("cues.buzz = []", BUZZ, []),
        ('cues.buzz = [{ address = "/q/{seat}", args = [1.0, 1, true, "1"] }]', BUZZ, ['/q/2 1.0 1 true "1"']),
        ('cues.buzz = [{ address = "/q/{seat}" }]', Cue("buzz", True), []),
        ('cues.Buzz = [{ address = "/a", seat = 1 }, { address = "/b", seat = 2 }]', BUZZ, ["/b"]),
        (
            'cues.buzz = [{ address = "/q", args = ["{seat}", "{name}", "{score}", "{name} for {value}"] }]',
            BUZZ,
            ['/q 2 "Ben" -200 "Ben for 400"'],
        ),
        ('cues.buzz = [{ address = "/q", args = ["{seat}", "{value}"], types = "fs" }]', BUZZ, ['/q 2.0 "400"']),
        ('cues.end = [{ address = "/q", args = ["{score}", "{name}"] }]', Cue("end"), ['/q 0 ""']),
        ('cues.end = [{ address = "/q", args = ["{score}"] }]', Cue("end", score=2**40), ["/q 2147483647"]),
        ('cues.end = [{ address = "/q", args = ["{name}"] }]', Cue("end", player="{seat}\0!"), ['/q "{seat}!"']),
    ],
)
def test_a_cue_becomes_its_desks_messages(keys, cue, messages):
    assert sent(keys, cue) == messages


@pytest.mark.parametrize("preset", ["eos", "grandma3", "magicq", "qlab", "companion"])
def test_without_a_cue_list_only_the_rigs_own_messages_are_sent(preset):
    keys = f'preset = "{preset}"\ncues.buzz = [{{ address = "/own" }}]'
    assert [message for name in EVERY_CUE for message in sent(keys, Cue(name))] == ["/own"]


@pytest.mark.parametrize("preset", preset_names())
def test_every_cue_has_a_message_of_its_own(preset):
    firsts = {sent(f'preset = "{preset}"\ncue_list = 7', Cue(name))[0] for name in EVERY_CUE}
    assert len(firsts) == len(EVERY_CUE)
    assert all(cue_facts(name).when for name in EVERY_CUE)


@given(st.text("\"';$#/\\\n{}aé 1", max_size=12), st.sampled_from(["{name}", '\\"{name}\\"', '\\"Seat {name}\\"']))
def test_a_name_cannot_leave_its_quotes_on_a_command_line(name, written):
    desk = cue_map(f'cues.buzz = [{{ address = "/gma3/cmd", args = ["Label Sequence 9 {written}"] }}]')
    [(message, _)] = desk.messages(Cue("buzz", True, 1, name))
    assert re.fullmatch(r'Label Sequence 9 "[\w ]*"', message.arguments[0])


TIMED = """
[cues]
board = [{ address = "/board" }, { address = "/board/later", delay = 500 }, { address = "/stop", delay = "next-look" }]
clue = [{ address = "/clue" }]
right = [{ address = "/a" }, { address = "/c", delay = 0.02 }, { address = "/b", delay = 0.01 }]
buzz = [
    { address = "/flash/{seat}", args = [1] },
    { address = "/horn", delay = 500 },
    { address = "/flash/{seat}", args = [0], delay = 500 },
]
"""


def heard(keys, *steps):
    """Each step is a cue, a call on the sequencer, or a message to wait for. Gives what each step sent."""

    async def perform():
        messages, by_step = [], []
        sequencer = Sequencer(cue_map(keys), lambda message: messages.append(str(message)))
        for step in steps:
            while isinstance(step, str) and step not in messages:
                await asyncio.sleep(0.001)
            if isinstance(step, Cue):
                sequencer.play(step)
            elif callable(step):
                step(sequencer)
            by_step.append(messages.copy())
            messages.clear()
        return by_step

    return asyncio.run(perform())


def test_delayed_messages_of_a_sting_outlast_a_change_of_look():
    assert heard(TIMED, Cue("right", True), Cue("clue"), "/c") == [["/a"], ["/clue"], ["/b", "/c"]]


def test_a_new_look_ends_the_old_one_but_a_repeat_does_not():
    assert heard(TIMED, BOARD, BOARD, Cue("clue"), Cue("clue")) == [
        ["/board"],
        ["/board"],
        ["/clue", "/stop"],
        ["/clue"],
    ]


def test_a_delayed_message_of_a_look_never_follows_the_next_look():
    keys = TIMED.replace("500", "0.001")
    assert heard(keys, BOARD, Cue("clue"), Cue("right", True), "/c")[-1] == ["/b", "/c"]


def test_cutting_short_lets_buttons_go_and_drops_the_rest():
    steps = (BUZZ, BUZZ, Sequencer.cut_short, Sequencer.cut_short)
    assert heard(TIMED, *steps) == [["/flash/2 1"], ["/flash/2 1"], ["/flash/2 0"], []]


def test_the_releases_owed_from_before_the_show_do_not_end_its_first_sting():
    start = Cue("start", True)
    assert heard(
        'preset = "qlcplus"', lambda sequencer: sequencer.restate(None, [start, Cue("end")]), start, BOARD
    ) == [
        [],
        ["/showctl/cue/start 1.0"],
        ["/showctl/cue/board 1.0", "/showctl/cue/end 0.0"],
    ]


def test_a_desk_in_an_unknown_state_is_left_holding_only_the_look():
    def restate(sequencer):
        sequencer.restate(BOARD, [BOARD, Cue("armed"), BUZZ])

    assert heard('preset = "qlcplus"', restate, Cue("clue")) == [
        ["/showctl/cue/board 1.0", "/showctl/cue/armed 0.0", "/showctl/cue/buzz 0.0"],
        ["/showctl/cue/clue 1.0", "/showctl/cue/board 0.0"],
    ]
