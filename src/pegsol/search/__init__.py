"""The machinery behind the questions: from a puzzle to bits, the searches, and who runs when."""
