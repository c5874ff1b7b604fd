from tests.consoles.crew import clock, deft, seat

__all__ = ["clock", "deft", "seat"]
