"""All SQL for the journal's database. Functions take an open connection and never commit."""
