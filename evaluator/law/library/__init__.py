"""The authority library: one SQLite file, and how sources become it."""
