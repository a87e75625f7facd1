"""A stated last day, held to the start and the period that the opinion gives."""
