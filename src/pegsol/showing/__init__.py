"""From puzzles and results to text and pictures."""
