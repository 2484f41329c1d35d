"""Images for print shops, and files for virtual tabletops."""
