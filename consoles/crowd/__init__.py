"""The worker: it serves the crowd's phones, and has one connection to the controller."""
