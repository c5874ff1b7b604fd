"""A pair of controllers: one leads, and the other follows its log."""
