"""Whether a text keeps a provision's terms of art, its exceptions and its modal force. Pure functions on strings."""
