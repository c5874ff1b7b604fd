"""The worker as a relay runs it: one room for each key, and NATS in place of the controller's socket."""
