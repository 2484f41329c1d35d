"""What the handouts and the encounter sheet share."""
