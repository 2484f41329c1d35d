"""The GM's sheet for one fight."""
