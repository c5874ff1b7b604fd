"""The state of the game, for button panels. It holds only what the audience may see."""

from collections.abc import Iterator

from showctl.devices.osc.presets import Preset
from showctl.devices.osc.template import MAX_INTEGER
from showctl.devices.osc.wire import Osc
from showctl.protocol.actions import Action
from showctl.protocol.panels import Stage
from showctl.protocol.views import View, money

State = dict[tuple[str, ...], int | str]

RULINGS = {"right", "wrong"}


def state_of(audience: View, crew_actions: tuple[Action, ...]) -> State:
    scores = audience.stage.scores
    state: State = {
        ("phase",): audience.phase,
        ("next",): _next_action(audience.stage, crew_actions),
        ("armed",): int(audience.armed),
        ("held",): int(audience.held),
    }
    for role in ("responding", "control"):
        player = next((score for score in scores if getattr(score, role)), None)
        state[role, "seat"], state[role, "name"] = (player.seat, player.name) if player else (0, "")
    for score in scores:
        seat = str(score.seat)
        state["name", seat] = score.name
        state["money", seat] = "" if score.score is None else money(audience.currency, score.score)
        state["score", seat] = max(-MAX_INTEGER, min(score.score or 0, MAX_INTEGER))
    return state


def _next_action(stage: Stage, actions: tuple[Action, ...]) -> str:
    """Names what the crew do next.

    A format's label could give an answer away, so it is used only while no answer is hidden.
    """
    offered = [action for action in actions if not action.disabled]
    primary = next((action for action in offered if action.primary), None)
    if primary is None or primary.words[0] in RULINGS:
        verbs = {action.words[0] for action in offered}
        return "Right or wrong" if verbs & RULINGS else "Wait for a buzz" if "buzz" in verbs else ""
    hidden = (stage.card and not stage.card.revealed) or any(answer.state != "shown" for answer in stage.answers)
    return primary.words[0].replace("-", " ").capitalize() if hidden else primary.label


def changes(preset: Preset, before: State, state: State, everything: bool) -> Iterator[Osc]:
    """Yields a message for each value that has changed, or for `everything`. A seat that has gone is blanked."""
    blanks: State = {key: type(value)() for key, value in before.items()}
    for key, value in (blanks | state).items():
        if everything or before.get(key) != value:
            address = preset.feedback_address.replace("{key}", preset.feedback_separator.join(key))
            yield Osc(address, (value.replace("\0", "") if isinstance(value, str) else value,))
