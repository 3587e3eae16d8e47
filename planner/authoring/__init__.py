"""Tools for people who write tasks and plans."""
