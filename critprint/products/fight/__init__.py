"""The handouts and the encounter sheet, and the parts that they share."""
