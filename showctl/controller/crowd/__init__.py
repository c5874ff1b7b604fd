"""The controller's side of the crowd: its workers, their batches, and its link."""
