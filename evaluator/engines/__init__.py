"""Models behind one protocol. No other package imports torch or speaks HTTP."""
