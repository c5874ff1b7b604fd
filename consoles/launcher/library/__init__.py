"""The library: the questions of all one's shows and banks, to search and to drag into the editor."""

from consoles.launcher.library.library import Library, library_of
from consoles.launcher.library.panel import LibraryPanel

__all__ = ["Library", "LibraryPanel", "library_of"]
