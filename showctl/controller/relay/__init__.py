"""The controller's side of a relay: which one the show uses, what may cross to it, and how it is going."""
