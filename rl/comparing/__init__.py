"""Every method on one task, and what that shows."""
