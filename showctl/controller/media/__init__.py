"""The show's media and theme files: finding them here, sending them to other machines, and their status."""
