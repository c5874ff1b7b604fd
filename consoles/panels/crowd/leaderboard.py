"""The best tables or guests, where the players would be in a game that has none."""

from math import ceil

from consoles import style
from consoles.painting import ALWAYS_LEFT, RIGHT, Canvas, Painted, cut_left, cut_right, grid, inset, text_width
from consoles.panels.lists import paint_panel
from consoles.shell.operator import Operator
from showctl.protocol.views import money

MIN_COLUMN_WIDTH = 340


class Leaderboard(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator, self._row_height = operator, 44 if operator.touch else 32

    def paint(self, canvas: Canvas) -> None:
        view = self._operator.view
        if view is None or (crowd := view.crowd) is None:
            return
        entrants = f"tables: {crowd.teams_joined:,}" if crowd.teams else f"guests: {crowd.joined:,}"
        area, leaders = paint_panel(canvas, self.rect(), f"Leaderboard · {entrants}"), crowd.contestants
        if not leaders:
            canvas.text(area, "Nobody has joined yet.", 18, style.DIM)
            return
        rows = max(1, min(len(leaders), area.height() // self._row_height))
        columns = max(1, min(ceil(len(leaders) / rows), area.width() // MIN_COLUMN_WIDTH))
        area.setHeight(min(area.height(), rows * self._row_height * 5 // 4))
        places, size = grid(area, columns, rows, 3), self._row_height * 55 // 100
        for leader, whole in zip(leaders, sorted(places, key=lambda place: place.left()), strict=False):
            canvas.box(whole, style.BACKGROUND, radius=6)
            line, score = inset(whole, 8, 1), money(view.currency, leader.score)
            is_leading = leader.rank == 1 and leader.score > 0
            canvas.text(cut_left(line, 32), str(leader.rank), size, style.ACCENT if is_leading else style.DIM)
            canvas.text(cut_right(line, text_width(score, size, 700) + 8), score, size, align=RIGHT, weight=700)
            canvas.user_text(line, leader.name, size, align=ALWAYS_LEFT, weight=600)
