"""Whole shows on two real controllers, over a network and machines that misbehave."""
