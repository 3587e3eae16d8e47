"""Many tasks, agents and seeds, run side by side and saved as they end."""
