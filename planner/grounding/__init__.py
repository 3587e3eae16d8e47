"""The lifted model to a ground task of flat integer arrays."""
