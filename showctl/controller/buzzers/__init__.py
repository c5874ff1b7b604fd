"""Presses from every source, whose button is whose, and the buzzers' health."""
