"""The window that sets shows up, starts them, and opens what they leave."""
