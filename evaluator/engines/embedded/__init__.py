"""The engine that runs a model in this process, on transformers and Outlines. Only `engine` is light to import."""
