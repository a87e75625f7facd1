"""The IRAC judge, which grades reasoning and not verdicts."""
