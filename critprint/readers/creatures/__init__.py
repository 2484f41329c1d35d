"""Characters and monsters, from the files that a group already has."""
