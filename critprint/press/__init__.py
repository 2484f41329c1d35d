"""Type, layout, imposition and PDF. The press knows no Pathfinder."""
