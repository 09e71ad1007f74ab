"""Makes new puzzles that can be solved. `rounds.py` is the place to start reading.

A *setting* is a board and a goal, held as a Puzzle whose pegs do not matter. A position's *chance* is the
probability that random play wins from it. A *pattern* is the shape of the pegs alone, in any place or turn.
"""
