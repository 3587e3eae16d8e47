"""Replays given steps on the lifted task: plan files, validation and traces."""
