"""Widgets that each draw one part of a view or a status."""
