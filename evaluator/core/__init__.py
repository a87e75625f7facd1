"""What every package shares: errors, frozen types, two languages, and files."""
