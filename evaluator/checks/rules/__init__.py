"""Each authority held against the law: whether it exists, was in force, and says what the opinion says it does."""
