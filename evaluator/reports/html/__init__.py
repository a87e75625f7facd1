"""Pages: each is one HTML file that loads nothing and runs nothing."""
