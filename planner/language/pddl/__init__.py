"""Classical PDDL to the lifted model."""
