"""One agent's run: its episodes, its judge, and its result."""
