"""Show files, themes and rigs, and the plan that they add up to."""
