"""Breadth-first search, a level at a time. Counting, the census and the fewest moves share it.

A *level* holds the positions at one depth, and a *step* makes the next level. Start reading at `engine.py`.
"""
