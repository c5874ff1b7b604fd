"""Question sheets: reading them in any shape, and writing our own."""
