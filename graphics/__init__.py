"""The picture that the audience sees."""
