"""From one language to the other."""
