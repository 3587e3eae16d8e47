"""The world as an agent meets it: steps, rewards and observations."""
