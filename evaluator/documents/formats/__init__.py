"""One reader for each format. Each turns bytes into blocks, or says why it cannot."""
