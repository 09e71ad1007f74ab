"""Levels that are too large for memory: their files, their folder, and the tasks that make them."""
