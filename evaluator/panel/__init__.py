"""The evaluation: gates, graders, verifier, moderator, score and Gold."""
