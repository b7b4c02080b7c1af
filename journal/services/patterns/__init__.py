"""What the Patterns and Guide pages ask of a journal. Each answer is worked out only when it is wanted."""
