"""A show with all its files, as another folder or as one file for the venue."""
