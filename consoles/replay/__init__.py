"""The window that plays a log back."""
