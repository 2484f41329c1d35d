"""The resolver: one function for each system, and exact odds from those functions."""
