"""The sweep: every position of a class at once, as one bitmap."""
