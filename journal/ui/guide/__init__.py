"""The chapters of the Guide."""
