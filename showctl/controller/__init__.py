"""The one owner of a running show."""
