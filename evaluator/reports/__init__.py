"""What people read: the terminal, the HTML page, Word comments and tables."""
