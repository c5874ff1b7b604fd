import pytest

from showctl.content.shows.show import load_show
from showctl.devices.osc.checks import rig_problems
from tests.support import write_show

DESK = '[[desk]]\nname = "lights"\n'
CUES = DESK + "[desk.cues]\n"
TRIGGER = '[osc]\nlisten = "localhost:9000"\n[[trigger]]\n'


@pytest.fixture
def problems(tmp_path):
    def check(rig):
        (tmp_path / "rig.toml").write_text(rig, encoding="utf-8")
        return rig_problems(tmp_path / "rig.toml", load_show(write_show(tmp_path)))

    return check


@pytest.mark.parametrize(
    ("rig", "words"),
    [
        (DESK + 'preset = "eso"', "Did you mean 'eos'?"),
        (DESK + 'host = "10.0.0.1:8000"', "an address alone"),
        (DESK + 'host = "10.0.0.300"', "an address alone"),
        (DESK + "port = 70000", "at most 65,535"),
        (DESK + 'transport = "sctp"', "'slip'"),
        (DESK + 'preset = "magicq"\ncue_list = 11', "from 1 to 10"),
        (DESK + 'preset = "grandma3"\ncue_list = "1; Delete"', "`cue_list` cannot be"),
        (DESK + 'passcode = "1"', "Remove it"),
        (DESK + "sting_list = 2", "`cue_list` is missing"),
        (CUES + 'buzz = [{ address = "quiz" }]', "begins with /"),
        (CUES + 'buzz = [{ address = "/quiz 1" }]', "Put values in `args`"),
        (CUES + 'buzz = [{ address = "/q/{name}" }]', "cannot be part of an address"),
        (CUES + 'buzz = [{ address = "/q/{player}" }]', "no placeholder {player}"),
        (CUES + 'buzz = [{ address = "/eos/newcmd", args = ["Label {name}#"] }]', "name as commands"),
        (CUES + 'buzz = [{ address = "/eos/user/2/cmd/Label/%1#", args = ["{name}"] }]', "name as commands"),
        (CUES + 'buzz = [{ address = "/rpc", args = ["{name}"] }]', "name as commands"),
        (CUES + 'buzz = [{ address = "/q", args = [1e40] }]', "32 bits"),
        (CUES + 'buzz = [{ address = "/q", args = [nan] }]', "32 bits"),
        (CUES + 'buzz = [{ address = "/q", args = [4294967296] }]', "32 bits"),
        (CUES + 'buzz = [{ address = "/q", args = ["{name}"], types = "i" }]', "not a number"),
        (CUES + 'buzz = [{ address = "/q", args = [1], types = "ff" }]', "for each of `args`"),
        (CUES + 'buzz = [{ address = "/q", delay = -1 }]', "at least 0"),
        ('[osc]\nlisten = "9000"', '"127.0.0.1:9000"'),
        ('[osc]\nallow = ["desk"]', "10.0.0.0/24"),
        (TRIGGER + 'address = "/go"\ncommand = ""', "no command"),
        (TRIGGER + 'address = "go"\ncommand = "next"', "begins with /"),
    ],
)
def test_a_faulty_rig_is_an_error_with_its_line_and_remedy(problems, rig, words):
    [problem] = problems(rig)
    assert problem.level == "error"
    assert "rig.toml line " in problem.message
    assert words in problem.message


@pytest.mark.parametrize(
    ("rig", "line", "words"),
    [
        (CUES + "time_up = []", 4, "Did you mean 'time-up'?"),
        (CUES + 'armed = [{ address = "/q/{seat}" }]', 4, "concerns no player"),
        (DESK + 'per_seat = ["buz"]', 3, "Did you mean 'buzz'?"),
        (DESK + 'preset = "eos"', 1, "Add `cue_list`"),
        (DESK + DESK + "port = 1", 4, "Two desks"),
        (DESK + DESK.replace("lights", "more"), 3, "each cue twice"),
        (TRIGGER + 'address = "/go"\ncommand = "nxet"', 5, "Did you mean 'next'?"),
        (TRIGGER + 'address = "/go"\ncommand = "adjust 1 100"', 5, "`commands`"),
        (TRIGGER + 'address = "/go"\ncommand = "next"\nphase = "title"', 6, "Did you mean 'titles'?"),
        (TRIGGER + 'address = "/go/*"\ncommand = "next"', 4, "letter for letter"),
        ('[[trigger]]\naddress = "/go"\ncommand = "next"', 1, "Add `listen`"),
        (
            DESK + 'preset = "eos"\ncue_list = 9\n[[trigger]]\naddress = "/eos/out/active/cue/1/2"\ncommand = "next"',
            6,
            "repeats",
        ),
    ],
)
def test_a_doubtful_rig_is_a_warning(problems, rig, line, words):
    [problem] = problems(rig)
    assert problem.level == "warning"
    assert f"rig.toml line {line}: " in problem.message
    assert words in problem.message


def test_a_rig_that_also_serves_another_format_has_no_problem(problems):
    assert problems(TRIGGER + 'address = "/go"\ncommand = "next"\n' + CUES + 'peek = [{ address = "/p" }]') == []
