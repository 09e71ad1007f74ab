"""The searches, compiled for x86-64 CPUs with AVX-512."""
