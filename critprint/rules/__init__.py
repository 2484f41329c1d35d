"""The rules that all systems share, and the exact odds of any system."""
