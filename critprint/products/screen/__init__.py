"""GM screen inserts."""
