"""Text that is not UTF-8, by each way into a show."""

import os

import pytest

from showctl.client import Refusal, connect
from showctl.protocol.outputs import OutputReport
from tests.marks import needs_linux
from tests.support import PATIENCE, showctl, write_show

BAD = "Zo\udceb"
"""How Python reads Latin-1's `Zoë` from a command line."""
pytestmark = needs_linux("any bytes as arguments and file names")


def test_the_command_line_names_the_fault(live, tmp_path, port):
    show = live()
    for arguments in (
        ("send", "rename", "Ana", BAD),
        ("send", f"rename Ana {BAD}"),
        ("state", "--role", f"player:{BAD}"),
        ("graphics", "--output", BAD),
        ("buzzers", "--host", BAD),
    ):
        ended = showctl(*arguments, "--port", show.port)
        assert ended.returncode and "'" in ended.stderr and "Zo?' is not valid UTF-8" in ended.stderr, arguments
    os.renames(write_show(tmp_path / "good").parent, tmp_path / BAD)
    ended = showctl("run", tmp_path / BAD, "--headless", "--port", port)
    assert ended.returncode == 2 and "this path is not valid UTF-8" in ended.stderr

    (script := tmp_path / "script.txt").write_bytes("rename Ana Zoë\n".encode("cp1252"))
    assert showctl("send", "--script", script, "--port", show.port).returncode == 0
    assert "Zoë" in show.state().scores


def test_a_client_refuses_it_and_goes_on(live):
    show = live()
    for command in (f"rename Ana {BAD}", ["rename", "Ana", "\ud83d"]):
        with pytest.raises(Refusal, match="not valid UTF-8"):
            show.producer.send(command)
    with pytest.raises(Refusal, match="not valid UTF-8"):
        connect(port=show.port, name=BAD)
    assert show.play("adjust Ana 5").state().scores["Ana"] == 1005

    connection = show.listen().link
    assert "not valid UTF-8" in connection.submit(["rename", "Ana", BAD]).result(PATIENCE).refusal
    assert "at most" in connection.submit(["message", "x" * 100_000]).result(PATIENCE).refusal
    connection.post(OutputReport(BAD))
    assert connection.ask().result(PATIENCE).summary.scores["Ana"] == 1005
