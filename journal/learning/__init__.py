"""What the journal learns from a diary. Pure: no storage, no screen, no clock."""
