"""What happened after an opinion was given, recorded beside its run."""
