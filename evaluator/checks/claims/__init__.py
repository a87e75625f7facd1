"""Each citation's claim, the passage of its authority that bears on it, and what code can tell of the two."""
