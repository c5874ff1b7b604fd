"""The consoles' panels for a show with a crowd. No other show loads them."""
