"""What goes on a card."""
