"""An offline evaluator of legal opinions."""
