"""Files in, model out: tables, spreadsheets, stat blocks and portfolios."""
