"""What code can decide without a model."""
