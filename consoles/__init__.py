"""The operators' windows."""
