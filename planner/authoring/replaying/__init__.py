"""Given steps, followed on the task as its author wrote it."""
