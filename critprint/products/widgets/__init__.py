"""The pieces that cards and pages are built from."""
