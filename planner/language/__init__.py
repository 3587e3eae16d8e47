"""Text to the lifted model."""
