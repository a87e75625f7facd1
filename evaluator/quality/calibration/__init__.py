"""Runs beside a firm's own grades."""
