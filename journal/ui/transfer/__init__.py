"""The Data page: bringing a history in and taking the journal out."""
