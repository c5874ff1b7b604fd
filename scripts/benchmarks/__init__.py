"""Measurements of speed, each beside a baseline from the same run."""
