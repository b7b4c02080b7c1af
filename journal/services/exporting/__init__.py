"""Taking the journal out, whole or between two days, in any format."""
