"""What every console has: a way to give commands, keys, a form, and a frame around its pages."""
