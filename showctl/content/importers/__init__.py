"""Reads a question file of any kind, other tools' included, and rewrites it as our sheet."""
