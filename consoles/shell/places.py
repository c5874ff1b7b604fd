"""Where each action is offered. A kind of action always has the same place, so that none moves under a finger."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from msgspec import structs

from showctl.protocol.actions import Action
from showctl.protocol.views import View

Place = Literal["go", "right", "wrong", "stop"]
RULING_TONES = ("right", "wrong")
CHOICE_PLACES = 3
DANGER_PLACE = CHOICE_PLACES - 1


def picks_a_cell(action: Action) -> bool:
    return [each.kind for each in action.inputs] == ["cell"]


def is_ruling(action: Action) -> bool:
    """Whether it is the main Right or Wrong."""
    return action.group == "main" and action.tone in RULING_TONES


def rules_on_another(action: Action) -> bool:
    """A helper's ruling follows the player's at once, so a touch screen offers it on their tile, and not in the bar."""
    return is_ruling(action) and action.player is not None


def asks_the_room(action: Action, view: View) -> bool:
    """Its place is with the crowd's counts, and not in the bar."""
    return view.crowd is not None and action.words == ("ask-room",)


def display_actions(view: View) -> list[Action]:
    """The slide's and the clip's controls, ending with Play or Pause, which is there for the longest."""
    found = (action for action in view.actions if _controls_display(action))
    return sorted(found, key=lambda action: (action.words[0] == "media", action.words[-1] != "replay"))


def bar_actions(view: View) -> list[Action]:
    """The actions that move the game on."""
    return [
        action
        for action in view.actions
        if action.group == "main"
        and not (_controls_display(action) or _is_typed_twin(action, view) or asks_the_room(action, view))
    ]


def rulings_due(view: View) -> list[Action]:
    """Those on the one answer that is on screen, since a small console has no room for them on that player's tile."""
    shown = [answer for answer in view.stage.answers if answer.focus and answer.state == "shown"]
    if len(shown) != 1 or shown[0].verdict or any(map(is_ruling, view.actions)):
        return []
    rulings = (each for each in view.actions if each.player == shown[0].player and each.tone in RULING_TONES)
    return [structs.replace(each, label=f"{shown[0].name} {each.tone}") for each in rulings]


def listed_actions(view: View) -> list[Action]:
    """The actions that are seldom needed."""
    typed = [action for action in view.actions if action.group == "main" and _is_typed_twin(action, view)]
    rest = [action for group in ("more", "setup") for action in view.actions if action.group == group]
    return [action for action in (*rest, *typed) if not _controls_display(action)]


def bar_place(action: Action, view: View) -> Place | None:
    """The part of the bar that is kept for this kind of action, or None for one of a player's choices."""
    if ends_writing(action, view):
        return "stop"
    if action.primary:
        return "go"
    if action.tone in RULING_TONES:
        return "right" if action.tone == "right" else "wrong"
    return "stop" if action.words[0] == "pass" else None


def numbered(kinds: Iterable[Hashable]) -> list[Hashable]:
    """Tells equal kinds apart by how many came before."""
    seen: Counter[Hashable] = Counter()
    found: list[Hashable] = []
    for kind in kinds:
        found.append((kind, seen[kind]))
        seen[kind] += 1
    return found


class ChoicePlaces:
    """Gives each verb a place when it is first offered, and the same from then on. The last is for giving up."""

    def __init__(self) -> None:
        self._homes: dict[Hashable, int] = {}
        self._now: dict[Hashable, int] = {}

    def assign(self, actions: Sequence[Action]) -> dict[int, Action]:
        offered = dict(zip(numbered(action.words[0] for action in actions), actions, strict=True))
        self._now = {kind: place for kind, place in self._now.items() if kind in offered}
        for kind in sorted(offered.keys() - self._now.keys(), key=list(offered).index):
            free = [place for place in range(max(CHOICE_PLACES, len(offered))) if place not in self._now.values()]
            home, homes = self._homes.get(kind), list(self._homes.values())
            if home is None or home not in free:
                shared = [place for place in free if place != DANGER_PLACE] or free
                dangerous = offered[kind].tone == "danger" and DANGER_PLACE in free
                home = DANGER_PLACE if dangerous else min(shared, key=homes.count)
            self._now[kind] = home
            self._homes.setdefault(kind, self._now[kind])
        return {place: offered[kind] for kind, place in self._now.items()}


def ends_writing(action: Action, view: View) -> bool:
    """Pens down follows `Show the clue` and is followed by `Lock in`, so it must not share their place."""
    return action.words == ("next",) and any(each.words[0] == "write" for each in view.actions)


def _controls_display(action: Action) -> bool:
    return not action.primary and (action.words[0] == "media" or action.words == ("slide", "off"))


def _is_typed_twin(action: Action, view: View) -> bool:
    """Whether it only adds a line of text to a plain action, as `Type and lock in` does to `Lock in`."""
    plain = any(each.words == action.words and not each.inputs for each in view.actions)
    return plain and [each.kind for each in action.inputs] == ["text"]
