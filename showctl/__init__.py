"""A control system for live quiz shows. Only `showctl.client` and `showctl.formats` are public."""
