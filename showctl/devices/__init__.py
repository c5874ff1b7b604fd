"""Hardware and other programs at the venue."""
