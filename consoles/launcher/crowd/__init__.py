"""The Crowd page, and the crowd's part of Setup."""
