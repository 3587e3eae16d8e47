"""Packed states and their successors: shared by search and learning."""
