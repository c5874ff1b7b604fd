"""Fields for a show's pictures, clips and music."""

from consoles.launcher.media.media_field import MediaField
from consoles.launcher.media.music_field import MusicField

__all__ = ["MediaField", "MusicField"]
