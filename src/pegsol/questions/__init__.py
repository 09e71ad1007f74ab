"""One module for each public question. Each chooses its searches, and checks their answer."""
