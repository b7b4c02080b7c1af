"""What people do with a journal. Each function takes a Journal, and each write is one transaction."""
