"""A log as a video or a still, drawn by the same scenes as the live picture."""
