"""Images for print shops, and files for virtual tabletops."""

from collections.abc import Iterator

Files = Iterator[tuple[str, bytes]]  # names and contents, made one at a time
