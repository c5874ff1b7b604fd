"""Lets an object report what has happened without knowing who listens."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Signal(Generic[P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> None:
        """Listeners are called in the order in which they were connected."""
        self._listeners.append(listener)

    def emit(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **keywords)
