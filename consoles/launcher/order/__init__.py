"""The Running order page."""
