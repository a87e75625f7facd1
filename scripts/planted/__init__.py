"""Faults planted in real provisions and decisions, each with a twin that is right."""
