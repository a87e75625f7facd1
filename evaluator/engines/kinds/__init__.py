"""One module for each engine that a profile may name. `registry` finds them."""
