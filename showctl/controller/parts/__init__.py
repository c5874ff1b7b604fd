"""The consoles, displays, buzzer readers and gateway as processes: frozen, restarting or closed."""
