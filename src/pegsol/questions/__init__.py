"""One module a question: each chooses its searches and checks their answer."""
