"""A tuck box for a deck of cards."""
