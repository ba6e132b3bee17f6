"""Frames for browsers: packed for the wire, computed once, and fetched ahead."""
