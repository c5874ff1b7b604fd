"""What the audience would see at any line of the running order, with made-up scores."""

from msgspec import structs

from showctl.content.editing.order.listing import Line
from showctl.content.editing.order.made_up_crowd import made_up_crowd, with_made_up_winners
from showctl.content.shows.previewing import SAMPLE
from showctl.engine.evening import Evening
from showctl.engine.game import Game
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.setup import GamePlan, Player, ShowPlan
from showctl.engine.show import Show
from showctl.engine.views import Views
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

SCORE_STEP = 1000


class OrderPreview:
    """Each game is opened once, so that a keystroke costs one view."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self._opened: dict[str, Show] = {}

    def view(self, plan: ShowPlan, line: Line) -> View:
        last_id = max((player.id for game in plan.games for player in game.players), default=0)
        plan = structs.replace(plan, games=tuple(_with_stand_ins(game, last_id) for game in plan.games))
        evening, number = Evening.of(structs.replace(plan, theme=self.theme)), line.item.game
        *earlier, show = (self._open(game) for game in plan.games[:number])
        is_later = line.place is not None and line.place > evening.place_of_game(number)
        is_over = is_later or (line.place is None and plan.slide(line.item.name).template == "winners")
        play = show.play.but(
            number=number,
            game=_decided(show.game) if is_over else show.game,
            finished=tuple(_decided(each.game) for each in earlier),
            interval=is_later,
            place=line.place or 0,
        )
        called_up = evening.own_slide(line.item.name, 0) if line.place is None else None
        view = Views(show.but(evening=evening, play=play, slide=called_up)).view(AUDIENCE)
        if not (view.crowd and plan.crowd):
            return view
        return with_made_up_winners(structs.replace(view, crowd=made_up_crowd(view.crowd, plan.crowd)), plan)

    def _open(self, game: GamePlan) -> Show:
        key = repr((game.title, game.format, game.options, game.players))
        if key not in self._opened:
            alone = structs.replace(game, questions=(SAMPLE,), before=(), after=())
            show = Rehearsal(ShowPlan(title=game.title, games=(alone,))).show
            self._opened[key] = show.but(play=show.play.but(game=show.game.but(theme=self.theme)))
        return self._opened[key]


def _with_stand_ins(game: GamePlan, last_id: int) -> GamePlan:
    winners = (Player(last_id + number, name) for number, name in enumerate(game.stand_ins, 1))
    return structs.replace(game, players=(*winners, *game.players), advance=(), advance_best=0)


def _decided(game: Game) -> Game:
    scores = {player: SCORE_STEP * (len(game.scores) - seat) for seat, player in enumerate(game.scores)}
    return game.but(scores=scores, over=True, winners=tuple(scores)[:1])
