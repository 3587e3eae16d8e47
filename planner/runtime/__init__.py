"""What compiled loops stand on: limits, flat arrays and a priority queue."""
