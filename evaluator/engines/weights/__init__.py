"""Weights: where they are, their locks, and fetching them."""
