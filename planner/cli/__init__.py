"""The `plan` command: the only code that prints or exits."""
