"""A calibration as it is stored and shown: its record, its tables and its words."""
