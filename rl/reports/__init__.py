"""What every report is made of: estimates over seeds, plots and pages."""
