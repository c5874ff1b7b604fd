"""Views that still go out when a format fails to draw a state, so that the crew can undo their way out."""

from collections.abc import Callable

from showctl.engine.commands.offers import for_role, history_actions
from showctl.engine.panels import score_rows
from showctl.engine.show import Show
from showctl.engine.views import Views
from showctl.protocol.actions import Action
from showctl.protocol.panels import Stage
from showctl.protocol.roles import Viewer
from showctl.protocol.views import Crew, View


class GuardedViews(Views):
    def __init__(self, show: Show, fault: Callable[[str, Exception], None], active: bool) -> None:
        super().__init__(show)
        self._fault, self.active = fault, active

    def shared_parts(self) -> dict[str, Callable[[], object]]:
        """Ways to build, ahead of need and a little at a time, what several views have in common, dearest first."""
        return {
            "crew actions": lambda: self._crew_actions,
            "crew stage": lambda: self._crew_stage,
            "audience stage": lambda: self._audience_stage,
            "history": lambda: self._crew,
            "lamps": lambda: self._lamps,
        }

    def stage(self, viewer: Viewer) -> Stage:
        try:
            return super().stage(viewer)
        except Exception as error:
            self._fault("The game could not be shown", error)
            return Stage(prompt="Undo the last step.", scores=score_rows(self.show.game)) if viewer.crew else Stage()

    def actions(self) -> tuple[Action, ...]:
        if not self.active:
            return ()
        try:
            return super().actions()
        except Exception as error:
            self._fault("The game's controls could not be shown", error)
            return history_actions(self.show)

    def player_actions(self, viewer: Viewer) -> tuple[Action, ...]:
        try:
            return super().player_actions(viewer)
        except Exception as error:
            self._fault(f"{self.show.game.name(viewer.player or 0)}’s controls could not be shown", error)
            return ()

    def bare_view(self, viewer: Viewer) -> View:
        """Stands in for a view that cannot be built or sent. It asks the format for nothing, and shows no question."""
        show, game = self.show, self.show.game
        crew = Crew((), (), (), show.started, None, show.time, show.message, show.locked)
        prompt = "Undo the last step." if viewer.crew else ""
        return View(
            show=show.id,
            epoch=show.epoch,
            seq=show.seq,
            time=show.time,
            game=show.play.number,
            role=viewer.role,
            player=viewer.player,
            title=game.title,
            style=show.real_play.rules.style,
            currency=game.theme.currency,
            phase=self.phase,
            held=show.held,
            over=game.over,
            rehearsal=show.plan.rehearsal,
            stage=Stage(prompt=prompt),
            timer=None,
            armed=show.armed,
            lamps=(),
            slide=show.covering,
            playback=None,
            music=show.music,
            actions=for_role(show, history_actions(show), viewer) if viewer.crew and self.active else (),
            crew=crew if viewer.crew else None,
        )
