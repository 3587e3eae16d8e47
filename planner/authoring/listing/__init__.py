"""All cheapest plans, and the k cheapest."""
