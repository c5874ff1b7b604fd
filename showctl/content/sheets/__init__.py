"""Question sheets: their tables, headers, rows and cells, and writing our own."""
