"""Finding the statutes and decisions that a text cites."""
