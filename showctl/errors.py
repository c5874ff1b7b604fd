"""The one kind of error that users see instead of a traceback."""


class Unusable(Exception):
    """A file, port or argument that cannot be used. The message names it, the cause and the remedy."""
