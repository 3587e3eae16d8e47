"""The `.strips` format: text to words (layout), to lists (syntax), to the model (reader)."""
