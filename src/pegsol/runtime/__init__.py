"""What every search runs on: limits, the machine's resources, threads, executors and file headers."""
