"""A group's own roll table, as a screen insert and as cards."""
