from tests.consoles.crew import deft, seat

__all__ = ["deft", "seat"]
