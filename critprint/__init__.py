"""Printable critical-hit and fumble kits for Pathfinder 1e.

The stable interface is the command line and its JSON. Of the Python names, only those in
`__all__` are public.
"""

__all__ = ["__version__"]
__version__ = "1.0.0"
