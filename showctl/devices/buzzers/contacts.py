"""Turns the levels of switches into presses: a bounce is none, and a held button is one."""

from collections.abc import Iterable

STUCK_SECONDS = 10.0


class Contacts:
    def __init__(self, bounce_seconds: float) -> None:
        self.bounce_seconds = bounce_seconds
        self.bounces = 0
        self.held: dict[str, float] = {}
        """Since when. Replaced and never changed, since other threads read it."""
        self._moved: dict[str, float] = {}

    def update(self, down: Iterable[str], stamp: float) -> list[str]:
        """Takes every button that is down now, and gives those that were just pressed.

        The first edge counts, so debouncing adds no delay. Contacts bounce as they open too, so a release also
        starts the quiet time.
        """
        before, self.held = self.held, {button: self.held.get(button, stamp) for button in down}
        closed = [button for button in self.held if button not in before]
        pressed = [each for each in closed if stamp - self._moved.get(each, float("-inf")) >= self.bounce_seconds]
        self.bounces += len(closed) - len(pressed)
        self._moved |= dict.fromkeys(before.keys() ^ self.held.keys(), stamp)
        return pressed

    def stuck(self, now: float) -> tuple[str, ...]:
        return tuple(button for button, since in self.held.items() if now - since > STUCK_SECONDS)
