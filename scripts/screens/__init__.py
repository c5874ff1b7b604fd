"""Draws every screen to files, for a person to look through."""
