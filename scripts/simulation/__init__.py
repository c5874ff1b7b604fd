"""Whole shows on the real controller, over a network and a machine that misbehave."""
