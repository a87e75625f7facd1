"""The opinion against itself: one thing with two values, two names or two counts."""
