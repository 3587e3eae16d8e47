"""A task as a Markov decision process (MDP): its objective, policies and solvers."""
