"""Results as sentences and tables, written once for the terminal, notebooks and reports."""
