"""Methods that are given the rules: exact ones, and planning under chance."""
