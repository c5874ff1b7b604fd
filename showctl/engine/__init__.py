"""Steps, undo, timers, races and the rundown, for any game."""
