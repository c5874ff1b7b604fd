"""The show's record on disk."""
