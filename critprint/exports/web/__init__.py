"""One HTML file for the phones at the table, which loads nothing from outside."""
