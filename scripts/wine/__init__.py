"""Runs Windows programs on Linux under Wine, for tests and drills. Nothing here goes into the installer."""
