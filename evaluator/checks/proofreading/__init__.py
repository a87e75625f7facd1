"""The checks that need no law: an opinion held to its own figures, dates, names and numbering."""
