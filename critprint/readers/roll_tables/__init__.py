"""A group's own roll tables, from spreadsheets, Markdown and Foundry."""
