"""Immutable values and the plain rules. Nothing here searches."""
