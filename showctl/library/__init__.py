"""The questions of all a user's shows and banks, and when each was aired."""
