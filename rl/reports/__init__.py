"""Results as sentences, tables, plots and pages."""
