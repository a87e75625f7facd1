"""A model's reading of each claim against its passage."""
