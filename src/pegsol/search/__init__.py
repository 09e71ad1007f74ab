"""The searches behind the questions. `solver.py` is the place to start reading."""
