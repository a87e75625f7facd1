"""Code locates: the passages of an opinion that could show a check's merit or fault, the likeliest first."""
