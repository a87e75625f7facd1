"""vLLM: the client, a server that the product starts, and one that is already running."""
