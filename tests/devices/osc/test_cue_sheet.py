import csv

from tests.support import showctl, write_show

RIG = """
[[desk]]
name = "=lights"
preset = "eos"
cue_list = 90
per_seat = ["buzz"]
cues.confetti = [{ address = "/eos/macro/5/fire", delay = 0.5 }]

[[desk]]
name = "video"

[[trigger]]
address = "/eos/out/event/cue/1/10/fire"
command = "next"
phase = "titles"
"""


def test_the_sheet_lists_each_desks_messages_and_the_triggers(tmp_path):
    show = write_show(tmp_path, players=["<b>Ana", "Ben"])
    (tmp_path / "rig.toml").write_text(RIG)
    assert showctl("cues", show).returncode == 0
    with (tmp_path / "show.cues.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["desk"], row["cue"], row["kind"], row["seat"], row["message"]) for row in csv.DictReader(file)]
    assert [row for row in rows if row[1] in ("armed", "buzz", "confetti", "next", "peek")] == [
        ("'=lights", "armed", "look", "", "/eos/cue/90/400/fire"),
        ("'=lights", "buzz", "sting", "1", "/eos/cue/90/1401/fire"),
        ("'=lights", "buzz", "sting", "2", "/eos/cue/90/1402/fire"),
        ("'=lights", "confetti", "sting", "", "/eos/macro/5/fire"),
        ("video", "armed", "look", "", "/showctl/cue/armed"),
        ("video", "buzz", "sting", "any", "/showctl/cue/buzz {seat} {name}"),
        ("video", "confetti", "sting", "any", "/showctl/cue/confetti {seat} {name}"),
        ("video", "confetti", "sting", "none", "/showctl/cue/confetti"),
        ("", "next", "trigger", "", "/eos/out/event/cue/1/10/fire"),
    ]
    page = (tmp_path / "show.cues.html").read_text(encoding="utf-8")
    assert "/eos/cue/90/1402/fire" in page
    assert "&lt;b&gt;Ana" in page


def test_the_sheet_is_csv_or_html(tmp_path):
    result = showctl("cues", write_show(tmp_path), "-o", tmp_path / "sheet.pdf")
    assert (result.returncode, ".csv or .html" in result.stderr) == (2, True)
