"""Policies of any origin, and how good they are."""
