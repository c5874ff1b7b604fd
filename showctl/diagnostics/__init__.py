"""Each part's diagnostic log, and the problem report that gathers them."""
