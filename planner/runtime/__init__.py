"""Support for all other layers: limits, containers for compiled code, and saving files."""
