"""Show files, rigs and question sheets."""
