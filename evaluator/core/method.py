"""The number of the method: all that turns an opinion, the law and a model's replies into a result."""

METHOD = 2
"""Raise it with any released change to what is read, looked up, asked or derived. The code holds only this method.

A run of an earlier one is audited and reported from its stored data. Its qualifications and canaries are made again.
"""
FIRST_METHOD = 1
"""That of a stored file which names none."""
