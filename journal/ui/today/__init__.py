"""What the Today page shows beside the form."""
