"""The presentation layer's part for runs, comparisons, sweeps and models."""
