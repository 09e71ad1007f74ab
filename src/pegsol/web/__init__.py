"""The page that `pegsol play` serves."""
