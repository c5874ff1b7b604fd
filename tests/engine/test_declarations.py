"""What derives from a command's declaration, and the checks on a format."""

import os
import sys

import pytest

from command_reference import PAGE, with_tables
from showctl.devices.osc.commands import command_of, require_allowed
from showctl.devices.osc.wire import Osc
from showctl.engine.registry import find_format, format_names
from showctl.protocol.commands import Refusal
from tests.formats.playing import action, give, offered, refusal
from tests.support import Game, showctl, write_show

FORMAT = """
from msgspec import Struct
from showctl.formats import *

class Options(Struct, frozen=True):
    pass

class Paid(Event[Game], frozen=True, tag="paid"):
    player: int
    amount: int

    def apply(self, game):
        return game.paid(self.player, self.amount)

class Unlisted(Paid, frozen=True, tag="unlisted"):
    pass

class Strayed(Event[Game], frozen=True, tag="strayed"):
    def apply(self, game):
        return game.but(phase="tilts")

class Base(Format[Game]):
    title, presets, state, events = "Trial", {"home": Options()}, Game, (Paid, Strayed)

    def view(self, game, viewer):
        return Stage(prompt="Go on.", scores=score_rows(game))

@command("bid", "", Competitor(own=True), Number("AMOUNT", low=1, high=9), Text("REASON", optional=True),
         why_not=lambda game: "Enough." if sum(game.scores.values()) > 9 else "", roles=NOT_HOST, osc=False,
         players=lambda game: game.competitors, buttons=Button("Bid", "B"), set_up=True)
def bid(game, player, amount, reason):
    yield Paid(player, amount)

def giving(verb, event):
    return command(verb, "")(lambda game: [event])

class Declared(Base):
    phases = ("titles", "over")
    commands = (bid, giving("half", Paid(1, 0.5)), giving("hide", Unlisted(1, 1)), giving("stray", Strayed()))

class DeclaredClash(Base):
    commands = (giving("mute-desk", Paid(1, 1)),)

class Undeclared(Base):
    rules = dict.fromkeys(("lock", "guess", "overturn", "remove-player"), lambda game, command, chance: [Paid(1, 1)])

    def actions(self, game, viewer):
        return [Action(("guess",), "Guess", (Input("number", "Guess"),)), Action(("remove-player",), "Knock out")]
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (tmp_path / "trial.py").write_text(FORMAT)
    (package := tmp_path / "trial-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: trial\nVersion: 1\n")
    names = {"declared": "Declared", "clash": "DeclaredClash", "undeclared": "Undeclared"}
    lines = "".join(f"{name} = trial:{target}\n" for name, target in names.items())
    (package / "entry_points.txt").write_text(f"[showctl.formats]\n{lines}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.syspath_prepend(tmp_path)
    format_names.cache_clear()
    yield
    sys.modules.pop("trial", None)
    find_format.cache_clear()
    format_names.cache_clear()


def test_parsing_rights_the_lock_buttons_and_osc_follow_one_declaration():
    game = Game(format="declared")
    assert [(each.kind, each.high) for each in action(game, "bid").inputs] == [
        ("choice", 0),
        ("number", 9),
        ("text", 500),
    ]
    assert refusal(game, "bid Ana") == "Write it as: bid PLAYER AMOUNT [REASON...]"
    assert "from 1 to 9" in refusal(game, "bid Ana 10")
    assert "may not" in refusal(game, "bid Ana 1", "host") and "bid" not in offered(game, "host")
    assert "cannot" in refusal(game, "bid Ben 1", "player:Ana")
    assert "locked" in refusal(game.play("lock"), "bid Ana 1") and "bid" not in offered(game)
    game.play("unlock")
    with pytest.raises(Refusal, match="lists it"):
        require_allowed("bid", [game.show.rules], listed=[])
    assert str(command_of(Osc("/showctl/bid/Ana", (1,)), game.show)) == "bid Ana 1"
    give(game, "bid 1 9", "player:Ana")
    game.play("bid Ben 1 a good guess")
    assert refusal(game, "bid Ana 1") == "Enough." and "bid" not in offered(game)


@pytest.mark.parametrize(("verb", "cause"), [("half", "Expected `int`"), ("hide", "not listed")])
def test_an_event_that_could_not_be_read_back_is_refused(verb, cause):
    game = Game(format="declared")
    assert cause in refusal(game, verb) and len(game.records) == 1


def test_a_step_into_an_unknown_phase_is_a_fault():
    with pytest.raises(RuntimeError, match="tilts"):
        Game(format="declared").send("stray")


def test_a_declared_verb_that_showctl_has_keeps_the_show_from_loading(tmp_path):
    checked = showctl("check", write_show(tmp_path, "clash"))
    assert checked.returncode and "'mute-desk'" in checked.stderr


def test_a_rule_that_is_never_reached_is_named_and_its_show_still_plays(tmp_path):
    (tmp_path / "script").write_text("guess; remove-player; expect score Ana 2".replace(";", "\n"))
    played = showctl("rehearse", write_show(tmp_path, "undeclared"), tmp_path / "script")
    assert played.returncode == 0 and "'lock' that is never reached" in played.stderr


def test_undeclared_commands_keep_their_rights_and_their_osc_forms():
    game = Game(format="undeclared")
    assert "may not" in refusal(game, "overturn", "host")
    require_allowed("guess", [game.show.rules], listed=[])
    with pytest.raises(Refusal, match="lists it"):
        require_allowed("overturn", [game.show.rules], listed=[])
    assert str(command_of(Osc("/showctl/guess", (0,)), game.show)) == "guess 0"
    assert command_of(Osc("/showctl/guess/5", (0,)), game.show) is None
    assert [each.label for each in game.view().actions if each.words == ("remove-player",)] == ["Knock out"]


def test_any_formats_questions_can_be_edited():
    game = Game(format="undeclared").play("edit 2 response Lima")
    assert game.show.game.questions["2"].response == "Lima" and "edit" in offered(game)


def test_the_reference_is_what_the_declarations_say():
    page = PAGE.read_text(encoding="utf-8")
    assert with_tables(page) == page and all(
        f"`{verb} " in page for verb in ("replace-player", "pair", "wager", "peek")
    )


def test_a_game_that_declares_no_correction_advises_undo():
    advice = Game().play("practice").view().crew.corrections
    assert advice.startswith("To change a ruling, undo back to it.")
