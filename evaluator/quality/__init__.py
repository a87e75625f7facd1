"""How far a judge can be trusted: qualification, calibration and outcomes."""
