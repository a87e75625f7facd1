"""The strict clause oracle: holds a retrieval system's answers to the words of their sources, with no model."""
