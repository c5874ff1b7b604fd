"""A show's running order as the editor holds, changes and saves it."""
