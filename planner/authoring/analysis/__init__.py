"""What checking and explaining know of a task."""
