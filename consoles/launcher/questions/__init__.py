"""The question editor."""
