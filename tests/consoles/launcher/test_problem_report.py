"""Save a problem report, after a show with real keys, links, a pairing code and a passcode."""

import zipfile

from showctl.client.keys import private_path, read_keyring
from showctl.diagnostics.redaction import redact
from tests.support import diagnostic_log, eventually, install_format

FAULTY = """
from showctl.formats.jeopardy import Jeopardy

class Faulty(Jeopardy):
    def decide(self, game, command, chance):
        if command.verb == "end-round":
            raise ValueError(" and ".join(command.words))
        return super().decide(game, command, chance)
"""


def test_the_report_has_the_tracebacks_and_no_secret(producer, live, port, tmp_path, monkeypatch):
    install_format(tmp_path, monkeypatch, FAULTY)
    rig = f'[[desk]]\nname = "Booth"\npreset = "qlab"\nhost = "127.0.0.1"\nport = {port + 9}\npasscode = "opensesame"\n'
    show = live(format="faulty", rig=rig, lan=True).play("until pick; pair host")
    crew = show.listen()
    eventually(lambda: "Other machines" in crew.sections)
    shown = [row.link for section in crew.sections.values() for row in section.rows if row.link]
    links = [link.split("/")[3] for link in shown if "://" in link]
    (code,) = (link for link in shown if "://" not in link)
    keyring = read_keyring(show.port)
    keys = [key for pair in (keyring.server, *keyring.roles.values()) for key in (pair.public, pair.secret)]
    secrets = [*links, links[0].lower(), code, code.replace("-", ""), *keys, "opensesame"]
    assert len(links) >= 6

    # The worst that could happen: a fault quotes them all.
    assert crew.link.submit(["end-round", *secrets, "the last word"]).result().refusal
    eventually(lambda: "the last word" in diagnostic_log(f"controller-{show.port}"))
    private_path("diagnostics/unfiltered.log").write_text("\n".join(secrets))
    producer.choose("Save a problem report", tmp_path / "problem.zip")
    producer.sees("no keys, links or passcodes")

    with zipfile.ZipFile(tmp_path / "problem.zip") as report:
        texts = {name: report.read(name).decode() for name in report.namelist()}
    assert 'faulty.py", line 7, in decide' in texts[f"logs/controller-{show.port}.log"]
    assert "PySide6" in texts["about.txt"] and "Booth" in texts[f"setups/rig-{show.port}.json"]
    everything = "\n".join(texts.values()).casefold()
    # An alarm is cut to length, which may leave the start of a key.
    assert [secret for secret in secrets if secret[:20].casefold() in everything] == []

    (tmp_path / "file").touch()
    producer.choose("Save a problem report", tmp_path / "file" / "problem.zip")
    producer.sees("cannot be written")


def test_secrets_that_are_no_longer_known_go_by_their_shape():
    for text in ("GET /7k2mqx9p4t/socket", "http://10.0.0.2:7472/7k2mqx9p4t", "--code 7k2m", 'passcode = "7k2m"'):
        assert "7k2m" not in redact(text)
    frame = f'File "/{"a" * 39}", line 12, in decide'
    assert redact(frame) == frame
