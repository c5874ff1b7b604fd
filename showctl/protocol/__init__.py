"""What crosses a socket."""
