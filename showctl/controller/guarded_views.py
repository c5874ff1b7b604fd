"""Views that still go out when a format fails to draw a state, so that the crew can undo their way out."""

from collections.abc import Callable

from showctl.engine.commands.offers import history_actions
from showctl.engine.panels import score_rows
from showctl.engine.show import Show
from showctl.engine.views import Views
from showctl.protocol.actions import Action
from showctl.protocol.panels import Stage
from showctl.protocol.roles import Viewer


class GuardedViews(Views):
    def __init__(self, show: Show, fault: Callable[[str, Exception], None], active: bool) -> None:
        super().__init__(show)
        self._fault, self.active = fault, active

    def shared_parts(self) -> dict[str, Callable[[], object]]:
        """Ways to build, ahead of need and a little at a time, what several views have in common."""
        return {
            "audience stage": lambda: self._audience_stage,
            "crew stage": lambda: self._crew_stage,
            "history": lambda: self._crew,
            "lamps": lambda: self._lamps,
            "crew actions": lambda: self._crew_actions,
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
