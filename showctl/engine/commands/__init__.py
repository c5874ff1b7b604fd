"""Commands, each declared once. Parsing, rights, staleness, buttons, OSC and the reference derive from that."""
