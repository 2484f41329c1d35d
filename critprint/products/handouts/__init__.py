"""A handout for each player."""
