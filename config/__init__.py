"""Sample shows, desk presets and themes."""
