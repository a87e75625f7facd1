"""Calculations that the prose implies and does not spell out."""
