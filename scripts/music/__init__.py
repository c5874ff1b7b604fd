"""Makes our own beds, and measures a show's sound."""
