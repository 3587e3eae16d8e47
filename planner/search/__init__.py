"""Forward searches, and the choice among them."""
