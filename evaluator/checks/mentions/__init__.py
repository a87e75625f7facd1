"""How an opinion uses its authorities: which words quote or restate each, and whose words they are."""
