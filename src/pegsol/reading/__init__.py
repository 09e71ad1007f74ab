"""From what users give us to puzzles."""
