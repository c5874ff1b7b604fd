"""Long runs of the real product under faults."""
