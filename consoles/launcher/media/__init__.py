"""Fields for a show's pictures, sounds and clips."""

from consoles.launcher.media.media_field import MediaField

__all__ = ["MediaField"]
