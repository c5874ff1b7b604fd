"""The Branding page."""
