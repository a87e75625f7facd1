"""Run folders, and the jobs that write or read them."""
