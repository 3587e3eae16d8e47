"""A task as a Markov decision process: its states, its chance and its rewards."""
