"""A show's pictures, clips, fonts and sounds: how they are named, and where they are on this machine."""
