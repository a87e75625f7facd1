"""Measuring a judge on planted faults, before anyone trusts it."""
