"""Helpers on plain strings."""


def squeeze(text: str) -> str:
    """`text` without white space. Korean spacing varies between writers and printings, so comparisons leave it out."""
    return "".join(text.split())
