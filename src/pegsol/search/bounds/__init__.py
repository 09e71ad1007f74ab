"""Reasons why a position cannot reach a goal, or not soon enough."""
