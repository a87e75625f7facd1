"""A file becomes a Document of sections, paragraphs and numbered sentences."""
