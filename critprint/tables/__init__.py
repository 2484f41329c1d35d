"""Loading and checking `data/` and a group's house rules."""
