"""`reload` and `swap`, on a real controller and through its log."""

import json

import pytest
import segno

from showctl.content.shows.show import load_show
from showctl.controller.question_changes import changes
from showctl.engine.director import Origin
from showctl.log.reader import LogReader
from showctl.protocol.commands import Refusal
from tests.content.sheets import board, save
from tests.support import SCENARIOS, Game, eventually, showctl, write_show

OPTIONS = {"daily_doubles": [0, 0], "first_pick": "first-seat"}


def clues(game):
    return {slot: question.clue for slot, question in game.questions.items()}


def test_reload_and_swap_are_live_logged_and_survive_a_crash(live):
    show = live(questions=board(), options=OPTIONS).play("until pick; pick A1; pass; until pick; swap B1; pick A2")
    save(show.folder, board(label="Mended"))
    host = show.client("host")
    show.play("reload")
    assert host.wait_for(lambda view: view.stage.card).stage.card.text == "Clue 1A2"
    show.play("pass; until pick; pick A3")
    host.wait_for(lambda view: view.stage.card and view.stage.card.text == "Mended 1A3")
    seq = show.state().seq
    show.kill()
    (show.folder / "questions.csv").unlink()

    replayed = showctl("replay", show.log, "--at", seq, "--json", "--role", "host")
    assert json.loads(replayed.stdout)["stage"]["card"]["text"] == "Mended 1A3"
    *_, (_, last) = LogReader(show.log).shows()
    assert clues(last.game).items() >= {"1 A1": "Clue 1A1", "1 B1": "Clue S1", "final": "Mended last"}.items()

    show.start().play("pass; until pick; pick B1; refuse reload")
    assert show.producer.wait_for(lambda view: view.stage.card).stage.card.text == "Clue S1"


def test_a_faulty_sheet_the_lock_and_the_host_are_refused(live):
    show = live(questions=board())
    with pytest.raises(Refusal, match="may not"):
        show.client("host").send("reload")
    save(show.folder, board(label="Mended").replace("Reply 1A3", ""))
    seq = show.state().seq
    with pytest.raises(Refusal, match="row 4: The response is missing"):
        show.producer.send("reload")
    assert show.state().seq == seq
    save(show.folder, board(label="Mended"))
    show.play("lock; refuse reload; unlock; reload")


def test_objections_follow_the_sheet_and_its_media(live):
    sheet = "round,category,clue,response,media\n1,Birds,See this,Owl,owl.png\n"
    show = live(questions=sheet, rules="tv", options={"tiebreak": "shared"})
    producer = show.listen()

    def objections():
        sections = [producer.sections.get(title) for title in ("Questions", "Media")]
        return " ".join(text for each in sections for text in each.objections) if all(sections) else "not heard yet"

    eventually(lambda: "owl.png is missing" in objections() and "no Final" in objections())
    segno.make("an owl").save(show.folder / "owl.png")
    save(show.folder, sheet + "final,Bats,Hangs,Fruit bat,\n")
    show.play("reload")
    eventually(lambda: not objections())
    segno.make("another bird").save(show.folder / "owl.png")
    eventually(lambda: "owl.png has changed" in objections())


def reload(game, folder, sheet):
    save(folder, sheet)
    events, summary = changes(game.show, [plan.questions for plan in load_show(folder).games])
    game.director.note(Origin("producer"), *events)
    return summary


def test_before_the_start_the_board_may_change_shape(tmp_path):
    game = Game(write_show(tmp_path, questions=board(categories=3), options=OPTIONS)).play("rename Ana Ann")
    reload(game, tmp_path, board())
    game.play("until pick; pick E5; arm; buzz Ann; right; expect score Ann 2000")


def test_after_the_start_it_keeps_its_shape_and_undo_keeps_the_change(tmp_path):
    game = Game(write_show(tmp_path, questions=board(categories=3), options=OPTIONS)).play("until pick; pick A1")
    summary = reload(game, tmp_path, board(categories=4).replace("Clue 1A2", "Mended"))
    assert summary.startswith("1 question changed. 10 left out")
    assert game.play("undo; pick A2").view().stage.card.text == "Mended"


def test_later_games_are_reloaded_too(tmp_path):
    game = Game(write_show(tmp_path, questions=board(categories=10), options=OPTIONS, game=[{}, {}]))
    game.play("until pick; end-game")
    assert reload(game, tmp_path, board(categories=10).replace("Clue 1F1", "Mended")).endswith("1 later game changed.")
    assert game.play("until pick; pick A1").view().stage.card.text == "Mended"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda rows: [*rows[:3], *rows[4:]], "would be asked twice"),
        (lambda rows: [rows[0], *rows[6:11], *rows[1:6], *rows[11:]], "twice|has moved"),
    ],
    ids=["a row deleted", "two categories exchanged"],
)
def test_moved_rows_are_refused_once_the_game_has_begun(tmp_path, edit, cause):
    game = Game(write_show(tmp_path, questions=board(), options=OPTIONS)).play("until pick; pick A1")
    with pytest.raises(Refusal, match=cause):
        reload(game, tmp_path, "\n".join(edit(board().splitlines())))


def test_a_graded_game_reloads_its_unplayed_cards(tmp_path):
    sheet = (SCENARIOS / "grades.csv").read_text()
    game = Game(write_show(tmp_path, "fifth-grader", sheet)).play("until pick; pick 1")
    asked = game.view().stage.card.text
    reload(game, tmp_path, sheet.replace("Question", "Mended"))
    assert [clue for clue in clues(game.show.game).values() if not clue.startswith("Mended")] == [asked]
