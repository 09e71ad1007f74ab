"""How boards, games, proofs, tables and sheets are drawn. This package knows the model, and no question."""
