"""What goes on the web page: lists of entries, and the buttons that lead to them."""
