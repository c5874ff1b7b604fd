"""The client’s results: what a show came to, without anything that only the crew should know."""
