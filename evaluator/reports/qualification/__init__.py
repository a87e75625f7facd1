"""A qualification as it is stored and shown."""
