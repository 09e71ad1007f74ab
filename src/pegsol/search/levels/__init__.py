"""Breadth-first search, a level at a time. Counting, the census and fewest moves share it."""
