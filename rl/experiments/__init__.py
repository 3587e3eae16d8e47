"""Runs of agents, their evaluation, and the comparison with planning."""
