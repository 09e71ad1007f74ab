"""Turns what users give into puzzles, holes and moves. `load`, `moves` and `batches` are the ways in.

An input gives the one puzzle that it can mean, or an error. `ambiguity` makes the error that offers several.

A *picture* shows a board as rows of symbols. In the *plain form* the rows are of equal length, and made of
o (a peg), . (an empty hole) and # (no hole). A *note* tells the user how an input was read.
"""
