"""The searches, compiled for any CPU of the platform. On ARM64 that includes NEON."""
