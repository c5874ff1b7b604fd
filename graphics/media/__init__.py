"""Pictures, audio and video in questions."""
