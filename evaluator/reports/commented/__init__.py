"""A copy of a Word or Hangul opinion, with the review in its margin."""
