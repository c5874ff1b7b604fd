"""The laptop's side of a relay: its key, and the process that dials out to it."""
