"""One module for each question: its public function, the class of its answer, and that answer's words.

To add a question, start from `hints.py`. Then export its names in `pegsol/__init__.py`, and give it a command
in `cli/main.py`.
"""
