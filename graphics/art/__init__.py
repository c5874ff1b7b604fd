"""Plates, lettering and backdrops, painted once and then only moved about.

The software renderer has no shaders or shadows, and copying a finished image is the quickest thing that it does.
"""
