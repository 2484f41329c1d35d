"""What goes on an insert, a card or a handout."""
