"""A person's picture goes with the show's folder, and with the person."""

from screens.contact_sheet import still
from showctl.content.packs.copying import duplicate_show
from tests.engine.test_roster import GRADES
from tests.graphics.looking import canvas_for, share_near, write_picture
from tests.support import Game, write_show

LIME, MAGENTA = (0, 255, 0), (255, 0, 255)


def test_a_copied_show_has_the_picture_of_the_one_who_advanced(qapp, tmp_path):
    (folder := tmp_path / "show").mkdir()
    pictures = {"Ana": write_picture(tmp_path / "ana.png"), "Dee": write_picture(tmp_path / "dee.png", "lime")}
    people = {name: {"picture": str(path)} for name, path in pictures.items()}
    games = [GRADES, GRADES | {"advance": [1], "players": ["Eli"]}]
    show = duplicate_show(write_show(folder, rules="tv", people=people, game=games), tmp_path / "copy", "Copy")
    for path in pictures.values():
        path.unlink()
    game, canvas = Game(show), canvas_for()
    canvas.picture.brief(game.show.plan.theme, canvas.picture.output)
    game.play("replace-player Ana Dee; adjust Dee 200; end-game; next")
    assert share_near(still(canvas, game.view("audience")), LIME) > 0.002
    frame = still(canvas, game.play("advance; rename Dee Dede; next").view("audience"))
    assert share_near(frame, LIME) > 0.0003 and share_near(frame, MAGENTA) == 0
