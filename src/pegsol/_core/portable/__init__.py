"""The searches, compiled for any CPU."""
