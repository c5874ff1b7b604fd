"""A log as results and an audit. Nothing here knows a game."""
