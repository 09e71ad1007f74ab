"""The level-by-level engine, which counting, the census and fewest moves share."""
