"""Learned heuristics: trained on the small tasks of a domain, and used on its large ones."""
