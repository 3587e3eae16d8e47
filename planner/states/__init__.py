"""Packed states and their successors: the one world that search and learning both walk."""
